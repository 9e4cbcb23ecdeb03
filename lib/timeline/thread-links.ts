import { escapeInline } from "../text/markdown.ts";
import type { DayFile } from "./day-file.ts";
import { type Block, endLines } from "./sections.ts";

const MARKER = "<!-- thread:links -->";

/** Keeps one line under a day's title that leads to its threads. */
export function linkThreads(day: DayFile, threads: { slug: string; name: string }[]): void {
  const blocks = day.sections[0]?.blocks ?? [];
  const links = threads.map(
    ({ slug, name }) => `[${escapeInline(name).replaceAll("]", "\\]")}](threads/${encodeLink(slug)}.md)`,
  );
  const lines = endLines(day, [`Threads: ${links.join(" · ")} ${MARKER}`]);
  const index = blocks.findIndex(isThreadLinks);
  const isBlank = (block?: Block): boolean => block?.lines[0]?.trim() === "";
  if (threads.length === 0) {
    if (index >= 0) blocks.splice(index, isBlank(blocks[index + 1]) ? 2 : 1);
  } else if (index >= 0) blocks[index] = { lines };
  else
    blocks.splice(blocks.findLastIndex((block) => !isBlank(block)) + 1, 0, { lines: endLines(day, [""]) }, { lines });
}

export function isThreadLinks({ lines }: Block): boolean {
  return lines[0]?.includes(MARKER) ?? false;
}

function encodeLink(slug: string): string {
  return slug
    .replace(/[\s<>%#?]/g, encodeURIComponent)
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
}
