import type { Style } from "./style.ts";

// Widths come from these ranges, because libraries for that start `Intl.Segmenter`, which takes as long as a search.
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes take no room
const INVISIBLE = /\x1b\[[\d;]*m|[\u0300-\u036f\u200b-\u200f]/g;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]|\p{Emoji_Presentation}/gu;
/** A word for wrapping. A short `command to copy` counts as one, so that it is not split. */
const WORD = /(?<=^| )(?:`[^`]{1,40}`|[^ ])*/g;
const NARROWEST_LAST_COLUMN = 12;

export interface Column<Row> {
  title: string;
  cell(row: Row): string;
  right?: boolean;
}

/** Columns that line up. The last is cut to what is left of the width. */
export function formatTable<Row>(rows: Row[], columns: Column<Row>[], style: Style): string {
  const lines = [columns.map(({ title }) => title), ...rows.map((row) => columns.map(({ cell }) => cell(row)))];
  const widths = columns.map((_, index) =>
    lines.reduce((widest, cells) => Math.max(widest, widthOf(cells[index] ?? "")), 0),
  );
  const room = Math.max(
    NARROWEST_LAST_COLUMN,
    style.width - widths.slice(0, -1).reduce((total, width) => total + width + 2, 0),
  );
  const pad = (text: string, index: number): string => {
    const padding = " ".repeat((widths[index] ?? 0) - widthOf(text));
    if (columns[index]?.right) return padding + text;
    return index === columns.length - 1 ? fit(text, room) : text + padding;
  };
  const [head = "", ...body] = lines.map((cells) => cells.map(pad).join("  ").trimEnd());
  return [style.dim(head), ...body].join("\n");
}

/** Indents the text and wraps it at the style's width. `first` replaces the indent of the first line. */
export function indent(text: string, margin: string, { width }: Style, first: string = margin): string {
  const lines = text.split("\n").flatMap((line) => fold(line, width - margin.length));
  return lines.map((line, index) => (line ? (index === 0 ? first : margin) + line : line)).join("\n");
}

/** `a · b · c`, without what is missing. */
export function joinFacts(facts: (string | null | undefined | false)[]): string {
  return facts.filter(Boolean).join(" · ");
}

function fold(line: string, width: number): string[] {
  if (line.length * 2 <= width) return [line];
  const lines: string[] = [];
  let room = 0;
  for (const word of line.match(WORD) ?? []) {
    const needed = widthOf(word);
    const fits = needed < room;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
    room = fits ? room - needed - 1 : width - needed;
  }
  return lines;
}

function fit(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const characters = [...text].slice(0, width);
  while (widthOf(characters.join("")) >= width) characters.pop();
  return `${characters.join("")}…`;
}

function widthOf(text: string): number {
  return text.replace(INVISIBLE, "").replace(WIDE, "  ").length;
}
