import type { Token } from "markdown-it";
import { markdownIt } from "./markdown-it.ts";
import { checkbox, codeBlock, plain } from "./tokens.ts";

/** GitHub draws a block in one of these languages instead of showing it. */
const DRAWN_LANGUAGE = /^(?:mermaid|math|geojson|topojson|stl)$/i;
/** A message's headings rank below the document's title and the speakers' names. */
const HEADING_TAGS: Record<string, string> = { h1: "h3", h2: "h3", h3: "h4", h4: "h5", h5: "h6", h6: "h6" };
/** Text that nests more deeply is hard to read, and at a depth of 100 the parser would drop it. */
const MAX_NESTING = 40;
const TASK_MARK = /^\[([ xX])\] +/;

/** A prompt or reply as markdown blocks that can only format its text and link to the web. */
export function parseMessage(source: string): Token[] {
  const tokens = markdownIt.parse(source, {});
  if (tokens.some(isTooDeep)) return [codeBlock(source)];
  for (const [index, token] of tokens.entries()) {
    if (token.type === "fence") token.info = safeLanguage(token.info.trim().split(/\s/)[0] ?? "");
    token.tag = HEADING_TAGS[token.tag] ?? token.tag;
    if (!token.children) continue;
    token.children = defuseLinks(token.children);
    if (tokens[index - 2]?.type === "list_item_open" && tokens[index - 1]?.tag === "p") markTask(token.children);
  }
  return tokens;
}

function isTooDeep({ level, children }: Token): boolean {
  return level > MAX_NESTING || Boolean(children?.some(isTooDeep));
}

function safeLanguage(language: string): string {
  return /^[\w+#-]+$/.test(language) && !DRAWN_LANGUAGE.test(language) ? language : "";
}

/** A link's title is hidden text, so it is dropped. The parser validates every address but an empty one. */
function defuseLinks(line: Token[]): Token[] {
  const urls: string[] = [];
  return line.map((token) => {
    if (token.type === "link_close") return urls.pop() ? token : plain("]()");
    if (token.type !== "link_open") return token;
    const url = String(token.attrGet("href"));
    urls.push(url);
    token.attrs = [["href", url]];
    return url ? token : plain("[");
  });
}

/** An item that begins with `[ ]` or `[x]` gets a checkbox, as on GitHub. */
function markTask(line: Token[]): void {
  const [first] = line;
  const mark = first?.type === "text" && first.content.match(TASK_MARK);
  if (!mark) return;
  first.content = first.content.slice(mark[0].length);
  line.unshift(checkbox(mark[1] !== " "));
}
