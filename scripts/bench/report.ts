export interface Reading {
  what: string;
  /** Undefined if it could not be measured; `what` then says why. */
  value?: number;
  unit: "ms" | "MB" | "%" | "bytes";
  /** The time of N or P. With it, `target` is a multiple of that time; without, it is in `unit`. */
  baseline?: { name: "N" | "P"; ms: number };
  target?: number;
  /** The peak of the largest process, in MB. */
  memory?: number;
}

/** Rows are printed as they are measured, so the widths are fixed. A negative one aligns to the right. */
const COLUMNS = { name: 13, what: 42, measured: -12, baseline: -11, ratio: -8, memory: -8, target: -12, result: 6 };

export function formatHeader(): string {
  return formatLine(Object.keys(COLUMNS));
}

export function formatReading(name: string, { what, value, unit, baseline, target, memory }: Reading): string {
  if (value === undefined) return formatLine([name, what]);
  const score = value / (baseline?.ms ?? 1);
  return formatLine([
    name,
    what,
    formatAmount(value, unit),
    baseline ? formatAmount(baseline.ms, "ms") : "",
    baseline ? `${score.toFixed(2)} ${baseline.name}` : "",
    memory ? formatAmount(Math.round(memory), "MB") : "",
    ...(target ? [`${target.toLocaleString("en")} ${baseline?.name ?? unit}`, score <= target ? "met" : "MISSED"] : []),
  ]);
}

function formatAmount(value: number, unit: string): string {
  return `${value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 })} ${unit}`;
}

function formatLine(cells: string[]): string {
  const pad = (width: number, cell = ""): string => (width < 0 ? cell.padStart(-width) : cell.padEnd(width));
  return Object.values(COLUMNS)
    .map((width, index) => pad(width, cells[index]))
    .join("  ")
    .trimEnd();
}
