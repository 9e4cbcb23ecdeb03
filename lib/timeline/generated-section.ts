import { formatMarker, hashWording, splitMarker } from "./marker.ts";
import { endLines, type Section } from "./sections.ts";

/**
 * A section that sums up entries: a day's summary or a thread's state. Ours runs from its heading to its marker; what
 * stands below that is the user's.
 */
export interface GeneratedSection {
  section: Section;
  /** How many of the section's blocks it takes. */
  length: number;
  lines: string[];
  /** Absent if someone else wrote it. */
  stamp?: SectionStamp;
  edited: boolean;
}

export interface SectionStamp {
  machine: string;
  /** A hash of the entries that it sums up. */
  inputHash: string;
  byModel: boolean;
}

export function readGeneratedSection(section: Section): GeneratedSection {
  const markers = section.blocks.map(({ lines }) => splitMarker(lines[0] ?? "").marker);
  const end = markers.findIndex((marker) => marker?.rollup);
  const { rollup, by, of, h } = markers[end] ?? {};
  const lines = section.blocks.slice(0, end < 0 ? undefined : end).flatMap((block) => block.lines);
  const stamp = by && of ? { machine: by, inputHash: of, byModel: rollup === "ai" } : undefined;
  return { section, length: end < 0 ? section.blocks.length : end + 1, lines, stamp, edited: h !== hashWording(lines) };
}

export function writeGeneratedSection(
  file: { usesCrlf: boolean },
  { section, length }: Pick<GeneratedSection, "section" | "length">,
  lines: string[],
  stamp: SectionStamp,
): void {
  const marker = formatMarker({
    rollup: stamp.byModel ? "ai" : "plain",
    by: stamp.machine,
    of: stamp.inputHash,
    h: hashWording(lines),
  });
  const blocks = endLines(file, ["", ...lines, "", marker]).map((line) => ({ lines: [line] }));
  section.blocks.splice(0, length, ...blocks);
  if (section.blocks.length === blocks.length) section.blocks.push({ lines: endLines(file, [""]) });
}

/**
 * What is to become of a generated section now that its entries hash to `inputHash`. It is `final` if it is someone else's, edited,
 * or the model's and current. The model's stands, though `pending`, until it has written a new one.
 */
export function judgeGeneratedSection(
  { edited, stamp }: GeneratedSection,
  machine: string,
  inputHash: string,
): "final" | "pending" | "rewrite" {
  if (edited || stamp?.machine !== machine) return "final";
  if (stamp.byModel) return stamp.inputHash === inputHash ? "final" : "pending";
  return stamp.inputHash === inputHash ? "pending" : "rewrite";
}
