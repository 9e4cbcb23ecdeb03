import MarkdownIt, { type Token } from "markdown-it";

// A document is a list of markdown-it's tokens. A container, such as a quote, is one token that opens and one that closes.

export function plain(text: string): Token {
  return leaf("text", text);
}

export function inlineCode(code: string): Token {
  return leaf("code_inline", code);
}

export function strong(text: string): Token[] {
  return enclose("strong", "strong", [plain(text)], { markup: "**" });
}

export function link(url: string, name: Token): Token[] {
  return enclose("link", "a", [name], { attrs: [["href", url]] });
}

export function heading(depth: number, text: string): Token[] {
  return enclose("heading", `h${depth}`, [inline([plain(text)])], { block: true });
}

export function paragraph(children: Token[], className?: string): Token[] {
  return enclose("paragraph", "p", [inline(children)], {
    block: true,
    attrs: className ? [["class", className]] : null,
  });
}

/** A remark of ours, as opposed to the session's own words. */
export function remark(text: string): Token[] {
  return paragraph(enclose("em", "em", [plain(text)], { markup: "*" }), "remark");
}

export function quote(blocks: Token[], className: string): Token[] {
  return enclose("blockquote", "blockquote", blocks, { block: true, attrs: [["class", className]] });
}

/** As in a parsed block, the last line has its end. */
export function codeBlock(code: string): Token {
  return leaf("fence", `${code}\n`);
}

export function rule(): Token {
  return Object.assign(leaf("hr", ""), { tag: "hr", block: true });
}

/** Blocks that stay hidden until their label is clicked. */
export function fold(label: string, blocks: Token[]): Token[] {
  const start = `<details><summary>${escapeHtml(label)}</summary>\n`;
  return [leaf("html_block", start), ...blocks, leaf("html_block", "</details>\n")];
}

export function checkbox(isChecked: boolean): Token {
  return Object.assign(leaf("html_inline", `<input type="checkbox"${isChecked ? " checked" : ""} disabled> `), {
    markup: isChecked ? "[x] " : "[ ] ",
  });
}

/** The result is one line, since a blank line would end a block of HTML in markdown. */
export function escapeHtml(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function inline(children: Token[]): Token {
  return Object.assign(leaf("inline", ""), { children });
}

function leaf(type: string, content: string): Token {
  const token = new MarkdownIt.Token(type, "", 0);
  token.content = content;
  return token;
}

function enclose(name: string, tag: string, inner: Token[], fields: Partial<Token>): Token[] {
  const open = Object.assign(new MarkdownIt.Token(`${name}_open`, tag, 1), fields);
  const close = Object.assign(new MarkdownIt.Token(`${name}_close`, tag, -1), fields, { attrs: null });
  return [open, ...inner, close];
}
