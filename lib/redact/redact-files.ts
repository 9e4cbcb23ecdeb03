import { parseJson } from "../sources/json.ts";
import { redact } from "./redact.ts";

/** A marker holds no secret, however its `session:…` looks. */
export function maskMarkdown(markdown: string, mask: (text: string) => string = redact): string {
  const parts = markdown.split(/(<!-- (?:session|rollup|thread):[^>]*-->|\r|^---\r?\nformat: \d+$)/m);
  return parts
    .map((part, index) => (index % 2 || mask(part) === part.replaceAll("\r", "") ? part : mask(part)))
    .join("");
}

/** Only the strings in each line are masked, so that it stays JSON. */
export function maskJsonLines(lines: string, mask: (text: string) => string = redact): string {
  return lines.replace(/"(?:[^"\\\n]|\\.)*"(:?)/g, (literal, isKey) => {
    if (isKey) return literal;
    const text = String(parseJson(literal));
    const masked = mask(text);
    return masked === text ? literal : JSON.stringify(masked);
  });
}
