import { indent } from "./layout.ts";
import { unescapeInline } from "./markdown.ts";
import type { Style } from "./style.ts";

/** Our own markdown, made easy to read on a terminal. Anywhere else it stays markdown, ready to paste. */
export function renderMarkdown(markdown: string, style: Style): string {
  if (style.width === Number.POSITIVE_INFINITY) return markdown;
  return markdown
    .split("\n")
    .map((line) => renderLine(line, style))
    .join("\n");
}

function renderLine(line: string, style: Style): string {
  const [, heading] = line.match(/^#+ (.*)/) ?? [];
  if (heading) return style.bold(unescapeInline(heading));
  const [, bullet = "", text = line] = line.match(/^(\s*[-*+] )(.*)/) ?? [];
  const inline = text
    .replace(/(?<!\\)\*\*(.+?)\*\*/g, (_, strong: string) => style.accent(strong))
    .replace(/(?<!\\)\[([^\]]+)\]\([^)]+\)/g, "$1");
  const rendered = indent(unescapeInline(inline), " ".repeat(bullet.length), style, bullet);
  return bullet.length > 2 ? style.dim(rendered) : rendered;
}
