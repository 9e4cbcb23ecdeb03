import { redact } from "../redact/redact.ts";
import { unescapeInline } from "../text/markdown.ts";
import { splitMarker } from "./marker.ts";

// The user may have typed a secret into any file. So whatever is shown, indexed or sent from the markdown comes through
// one of these functions, or from an entry's content, which the parser redacts. Raw lines are only for writing back.

/** Escapes are undone first, since `ghp\_…` would not be recognised as a token. */
export function readMarkdown(markdown: string): string {
  return redact(unescapeInline(markdown));
}

/** Without the marks of headings and bold text. */
export function cleanText(lines: string[]): string {
  return readMarkdown(lines.join("\n").replace(/^#+\s+|\*\*/gm, "")).trim();
}

/** It stays markdown, without our markers. A line keeps its escapes unless they hide a secret. */
export function showMarkdown(lines: string[]): string {
  const bare = lines.map((line) => (splitMarker(line).marker ? splitMarker(line).text : line.trimEnd()));
  return redact(bare.join("\n"))
    .replace(/^.*\\.*$/gm, (line) => (readMarkdown(line) === unescapeInline(line) ? line : readMarkdown(line)))
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
