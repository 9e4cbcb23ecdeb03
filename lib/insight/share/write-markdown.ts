import type { Token } from "markdown-it";
import { oneLine } from "../../text/shorten.ts";

/**
 * Signs that would act within a line. GitHub reads `$…$` as a formula. A bare address would become a link, which may
 * swallow the backslash or backtick that follows it. At the end of a text, `!` would turn a link into an image.
 */
const ACTIVE_SIGN = /[\\`*_~[<|$]|(?<=\w)@|&(?=[#a-z])|:(?=\/\/)|(?<=www)\.|!$/gi;
/** Signs that would begin a block. */
const ACTIVE_START = /^(\d*)((?<!\d)(?:[#>=:+-]|~(?=~~))|(?<=\d)[.)](?!\S))/;
/** The blocks that may follow a paragraph without a blank line. */
const INTERRUPTS_PARAGRAPH = /^(?:```|(?:[-+*]|1[.)]) \S)/;
const ALIGNMENTS: Record<string, string> = {
  "text-align:left": ":-",
  "text-align:center": ":-:",
  "text-align:right": "-:",
};

/** A block, with the blocks that are inside it. */
interface Block {
  token: Token;
  inner: Block[];
}

/** The document as GitHub's markdown. Nothing is copied from a message's source, so all its text stays text. */
export function writeMarkdown(document: Token[]): string {
  return writeBlocks(nest(document));
}

function nest(tokens: Token[]): Block[] {
  const levels: Block[][] = [[]];
  for (const token of tokens) {
    if (token.nesting < 0) levels.pop();
    else {
      const block = { token, inner: [] };
      levels.at(-1)?.push(block);
      if (token.nesting > 0) levels.push(block.inner);
    }
  }
  return levels[0] ?? [];
}

function writeBlocks(blocks: Block[]): string {
  return blocks.map(writeBlock).join("\n\n");
}

function writeBlock({ token, inner }: Block): string {
  switch (token.type) {
    case "paragraph_open":
      return writeLines(inner).map(escapeStart).join("\\\n");
    case "heading_open":
      return `${"#".repeat(Number(token.tag[1]))} ${writeLines(inner).join(" ").replace(/#$/, "\\#")}`;
    case "blockquote_open":
      return prefixLines(writeBlocks(inner), "> ", "> ");
    case "bullet_list_open":
    case "ordered_list_open":
      return writeList(inner);
    case "table_open":
      return writeTable(inner.flatMap((part) => part.inner));
    case "hr":
      // After a bullet, dashes would make a rule of the whole line.
      return token.level > 0 ? "___" : "---";
    case "html_block":
      return token.content.trimEnd();
    default:
      return writeCodeBlock(token);
  }
}

function writeList(items: Block[]): string {
  // The parser hides the paragraphs of a list that has no blank lines.
  const isTight = items.every(({ inner }) => inner.every(({ token }) => token.hidden || token.tag !== "p"));
  const gapBefore = (text: string): string => (isTight && INTERRUPTS_PARAGRAPH.test(text) ? "\n" : "\n\n");
  const written = items.map(({ token: { info: number, markup }, inner }) => {
    const marker = `${number}${markup} `;
    const blocks = inner.map(writeBlock).map((text, index) => (index > 0 ? gapBefore(text) + text : text));
    return prefixLines(blocks.join(""), marker, " ".repeat(marker.length));
  });
  return written.join(isTight ? "\n" : "\n\n");
}

function writeTable(rows: Block[]): string {
  const [head = [], ...body] = rows.map((row) => row.inner.map((cell) => writeLines(cell.inner, true).join(" ")));
  const alignments = rows[0]?.inner.map(({ token }) => ALIGNMENTS[token.attrGet("style") ?? ""] ?? "-") ?? [];
  return [head, alignments, ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function writeCodeBlock({ content, info }: Token): string {
  const fence = chooseFence(content, 3);
  return `${fence}${info}\n${content.replace(/(?<=[^\n])$/, "\n")}${fence}`;
}

/** The lines of a paragraph, heading or cell, whose only inner token holds the text. */
function writeLines([inline]: Block[], isCell = false): string[] {
  const urls: string[] = [];
  const parts = (inline?.token.children ?? []).map((token) => {
    switch (token.type) {
      case "text":
        return urls.length > 0 ? escapeText(token.content).replaceAll("]", "\\]") : escapeText(token.content);
      case "code_inline":
        return writeInlineCode(oneLine(token.content) || " ", isCell);
      case "softbreak":
      case "hardbreak":
        return "\n";
      case "link_open":
        urls.push(String(token.attrGet("href")));
        return "[";
      case "link_close":
        return `](${urls.pop()?.replace(/[()|]|&(?=#|\w+;)/g, "\\$&")})`;
      default:
        return token.markup;
    }
  });
  return parts.join("").split("\n");
}

function writeInlineCode(code: string, isCell: boolean): string {
  // Renderers differ in whether an escaped pipe after a backslash ends the cell.
  if (isCell && code.includes("\\|")) return escapeText(code);
  const fence = chooseFence(code, 1);
  const space = /^`|`$/.test(code) ? " " : "";
  return fence + space + (isCell ? code.replaceAll("|", "\\|") : code) + space + fence;
}

/** It is longer than any run of backticks within the code. */
function chooseFence(code: string, shortest: number): string {
  return "`".repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

function escapeText(text: string): string {
  return text.replace(/[\r\n]+/g, " ").replace(ACTIVE_SIGN, "\\$&");
}

function escapeStart(line: string): string {
  return line.replace(/^[ \t]+/, "").replace(ACTIVE_START, "$1\\$2");
}

function prefixLines(text: string, first: string, others: string): string {
  const lines = text.split(/\r\n?|\n/).map((line, index) => {
    const prefix = index === 0 ? first : others;
    return line ? prefix + line : prefix.trimEnd();
  });
  return lines.join("\n");
}
