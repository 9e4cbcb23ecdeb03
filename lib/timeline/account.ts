import { formatMarker, hashWording, splitMarker } from "./marker.ts";
import { endLines, type Section } from "./sections.ts";

/**
 * A section that sums up entries: a day's summary or a thread's state. Ours runs from its heading to its marker; what
 * stands below that is the user's.
 */
export interface Account {
  section: Section;
  /** How many of the section's blocks it takes. */
  length: number;
  lines: string[];
  /** Absent if someone else wrote it. */
  stamp?: AccountStamp;
  edited: boolean;
}

export interface AccountStamp {
  machine: string;
  /** A hash of the entries that it sums up. */
  basis: string;
  byModel: boolean;
}

export function readAccount(section: Section): Account {
  const markers = section.blocks.map(({ lines }) => splitMarker(lines[0] ?? "").marker);
  const end = markers.findIndex((marker) => marker?.rollup);
  const { rollup, by, of, h } = markers[end] ?? {};
  const lines = section.blocks.slice(0, end < 0 ? undefined : end).flatMap((block) => block.lines);
  const stamp = by && of ? { machine: by, basis: of, byModel: rollup === "ai" } : undefined;
  return { section, length: end < 0 ? section.blocks.length : end + 1, lines, stamp, edited: h !== hashWording(lines) };
}

export function writeAccount(
  file: { usesCrlf: boolean },
  { section, length }: Pick<Account, "section" | "length">,
  lines: string[],
  stamp: AccountStamp,
): void {
  const marker = formatMarker({
    rollup: stamp.byModel ? "ai" : "plain",
    by: stamp.machine,
    of: stamp.basis,
    h: hashWording(lines),
  });
  const blocks = endLines(file, ["", ...lines, "", marker]).map((line) => ({ lines: [line] }));
  section.blocks.splice(0, length, ...blocks);
  if (section.blocks.length === blocks.length) section.blocks.push({ lines: endLines(file, [""]) });
}

/**
 * What is to become of an account now that its entries hash to `basis`. It is `final` if it is someone else's, edited,
 * or the model's and current. The model's stands, though `owed`, until it has written a new one.
 */
export function judgeAccount({ edited, stamp }: Account, machine: string, basis: string): "final" | "owed" | "rewrite" {
  if (edited || stamp?.machine !== machine) return "final";
  if (stamp.byModel) return stamp.basis === basis ? "final" : "owed";
  return stamp.basis === basis ? "owed" : "rewrite";
}
