import { type Child, element } from "./dom.ts";

/** The lines of a summary or of a thread's state: paragraphs, the titles of lists and their items. */
export function drawLines(text: string): HTMLElement[] {
  return text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      if (line.startsWith("- ")) return element("p", "item", ...drawInline(line.slice(2)));
      return /^[\w ]+:$/.test(line) ? element("p", "label", line.slice(0, -1)) : element("p", "", ...drawInline(line));
    });
}

/** Code spans and struck-out decisions are all the markdown that the archive's text keeps. */
export function drawInline(text: string): Child[] {
  return text.split(/(`[^`]+`|~~[^~]+~~)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith("`") ? element("code", "", part.slice(1, -1)) : element("s", "", part.slice(2, -2));
  });
}
