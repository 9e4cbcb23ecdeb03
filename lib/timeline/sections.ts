/** A second-level heading with what stands under it. The first section of a file has no heading. */
export interface Section<Item extends Block = Block> {
  heading?: string;
  blocks: Item[];
}

/** A list item with what is indented under it, or any other single line. */
export interface Block {
  lines: string[];
}

/** Cuts markdown into pieces that together are its exact text. A line keeps the carriage return it came with. */
export function splitSections(body: string, isOurHeading: (line: string) => boolean): Section[] {
  const sections: { heading?: string; lines: string[] }[] = [{ lines: [] }];
  let inCode = false;
  for (const line of body.split("\n")) {
    if (/^(?:```|~~~)[^`]*$/.test(line)) inCode = !inCode;
    // A fence that someone left open must not hide the rest of the file.
    if (isOurHeading(line)) inCode = false;
    if (!inCode && /^##\s/.test(line)) sections.push({ heading: line, lines: [] });
    else sections.at(-1)?.lines.push(line);
  }
  return sections.map(({ heading, lines }) => ({ heading, blocks: splitBlocks(lines) }));
}

export function linesOf({ heading, blocks }: Section): string[] {
  return [...(heading === undefined ? [] : [heading]), ...blocks.flatMap((block) => block.lines)];
}

export function isListItem([first = ""]: string[]): boolean {
  return /^ ?[-*+]\s/.test(first);
}

/** Joins each line of a list item that only continues the one above it to that one. */
export function unwrapLines(lines: string[]): string[] {
  const joined: string[] = [];
  for (const line of lines) {
    const continues = joined.at(-1)?.trim() && isContinuation(line);
    joined.push(continues ? `${joined.pop()?.trimEnd()} ${line.trimStart()}` : line);
  }
  return joined;
}

/** Our lines, with the file's line ending. */
export function endLines({ usesCrlf }: { usesCrlf: boolean }, lines: string[]): string[] {
  return usesCrlf ? lines.map((line) => line.replace(/\r?$/, "\r")) : lines;
}

function splitBlocks(lines: string[]): Block[] {
  const blocks: Block[] = [];
  for (let start = 0; start < lines.length; ) {
    const end = isListItem([lines[start] ?? ""]) ? findItemEnd(lines, start) : findLineEnd(lines, start);
    blocks.push({ lines: joinUpToMarker(lines.slice(start, end)) });
    start = end;
  }
  return blocks;
}

/** A formatter may wrap an item so that its marker lands further down. All up to there counts as its first line. */
function joinUpToMarker(lines: string[]): string[] {
  const last = lines.findIndex((line, index) => line.includes("-->") || (index > 0 && !isContinuation(line)));
  if (last <= 0 || !isContinuation(lines[last] ?? "")) return lines;
  return [lines.slice(0, last + 1).join("\n"), ...lines.slice(last + 1)];
}

function isContinuation(line: string): boolean {
  return line.trim() !== "" && !isListItem([line.trimStart()]);
}

/** Outside lists, only the line that leads to a day's threads ends in a marker and is long enough to be wrapped. */
function findLineEnd(lines: string[], start: number): number {
  if (!lines[start]?.startsWith("Threads:")) return start + 1;
  const paragraphEnd = lines.findIndex((line, index) => index > start && !isContinuation(line));
  const paragraph = lines.slice(start, paragraphEnd < 0 ? undefined : paragraphEnd);
  return (
    start +
    1 +
    Math.max(
      0,
      paragraph.findIndex((line) => line.includes("-->")),
    )
  );
}

function findItemEnd(lines: string[], start: number): number {
  let end = start + 1;
  for (let next = end; next < lines.length; next++) {
    const line = lines[next] ?? "";
    if (/^(?: {2}|\t)\s*\S/.test(line)) end = next + 1;
    else if (line.trim()) break;
  }
  return end;
}
