import { dropInvisible } from "./invisible.ts";
import { oneLine } from "./shorten.ts";

// Matches code spans, which are shown literally, and all other inline markup that GitHub or Obsidian would interpret.
const ACTIVE = /(?<!`)`[^`]+`(?!`)|[\\`*[<]|&(?=#?\w+;)|(?<!\w)_+|~~+|%%+|==+|\$\$+/g;

/** Escapes any text for use within one line of markdown. */
export function escapeInline(text: string): string {
  return oneLine(dropInvisible(text))
    .replace(ACTIVE, (found) => {
      if (found.length > 2 && found.startsWith("`")) return defuseComment(found);
      return found === "<" ? "&lt;" : found.replace(/./g, "\\$&");
    })
    .replace(/^[#>+-]/, "\\$&");
}

export function unescapeInline(markdown: string): string {
  if (!markdown.includes("\\") && !markdown.includes("&lt;")) return markdown;
  return markdown.replace(/`[^`]+`|\\([!-/:-@[-`{-~])|&lt;/g, (found, escaped?: string) =>
    found === "&lt;" ? "<" : (escaped ?? found),
  );
}

export function codeSpan(text: string): string {
  return `\`${defuseComment(oneLine(text).replaceAll("`", "'"))}\``;
}

/** The prose of a reply: no code blocks, tables, rules or emphasis. A heading or list item is a line of its own. */
export function toProse(markdown: string): string {
  return markdown
    .replace(/^[ \t]*```[\s\S]*?(?:^[ \t]*```|$(?![\s\S]))/gm, "")
    .replace(/^[ \t]*(?:\|.*|[-*_─=]{3,}[ \t]*|`★.*|`─.*)$/gm, "")
    .replace(/^[ \t]*(?:[-*+>]|\d+\.)[ \t]+(?:\[.\] )?/gm, "")
    .replace(/^#+ +(.*)$/gm, "$1:")
    .replace(/!?\[([^\][\n]*)\]\([^)\s]*\)/g, "$1")
    .replaceAll("**", "");
}

// Our markers are HTML comments, and some programs that read these files would find one even inside a code span.
function defuseComment(code: string): string {
  return code.replaceAll("<!--", "<! --");
}

/** The lines of a titled list, after a blank one; none if there are no items. The items are markdown already. */
export function bulletList(title: string, items: string[]): string[] {
  return items.length > 0 ? ["", `${title}:`, "", ...items.map((item) => `- ${item}`)] : [];
}
