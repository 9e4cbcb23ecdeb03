import { MAX_JUDGED_LENGTH, type Span } from "./rule.ts";

/** Where a bare value ends in a line, a URL, a connection string, a list or a call. */
const VALUE_END = /[\s"'`]|[&;,][\w .-]{1,40}=|\\n|<\/|[,;)}\]\\]{1,4}(?=[\s"'`]|$)/g;
const MAX_BLOCK_LINES = 200;

export interface Value extends Span {
  /** The part of the value that is judged. */
  value: string;
  quote: string;
}

/** The inside of the quotes that open at `from`, or the bare word there. */
export function readValue(text: string, from: number): Value {
  const [opening, quote] = /^[bru@]?("""|'''|\\?["'`])/.exec(text.slice(from, from + 4)) ?? [];
  if (!opening || !quote) {
    VALUE_END.lastIndex = from;
    return valueAt(text, from, VALUE_END.exec(text)?.index ?? text.length);
  }
  const start = from + opening.length + Number(quote.length === 3 && text[from + opening.length] === "\n");
  let end = start;
  while (end < text.length && text[end] !== "\n" && !text.startsWith(quote, end))
    end += text[end] === "\\" && text[end + 1] !== "\n" ? 2 : 1;
  return valueAt(text, start, Math.min(end, text.length), quote);
}

export function valueAt(text: string, start: number, end: number, quote = ""): Value {
  return { start, end, quote, value: text.slice(start, Math.min(end, start + MAX_JUDGED_LENGTH)) };
}

/** The text before `at` on its line, limited to the last 200 characters. */
export function lineBefore(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - 200), at);
  return before.slice(before.lastIndexOf("\n") + 1);
}

/** The lines from `from` on that are indented by more than `depth`, as a block of YAML is. */
export function readIndented(text: string, from: number, depth: number): Span | undefined {
  const block = new RegExp(`( {${depth + 1},200})\\S.*(?:\\n {${depth + 1},200}\\S.*){0,${MAX_BLOCK_LINES}}`, "y");
  const match = matchAt(block, text, from);
  return match ? { start: from + (match[1]?.length ?? 0), end: block.lastIndex } : undefined;
}

/** The pattern has to be sticky. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
