/** The text on one line, cut to at most `length` characters, between words where it can be. */
export function shorten(text: string, length: number): string {
  const line = oneLine(text.slice(0, length * 8));
  if (line.length <= length && text.length <= length * 8) return line;
  const cut = line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "");
  const space = cut.lastIndexOf(" ");
  return `${space > length * 0.7 ? cut.slice(0, space) : cut}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s\s+|[^\S ]/g, " ").trim();
}

/** `a, b, c (+2 more)` */
export function listSome(items: string[], limit: number, separator = ", "): string {
  const more = items.length > limit ? ` (+${items.length - limit} more)` : "";
  return items.slice(0, limit).join(separator) + more;
}

/** `1 commit`, `2 commits` */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}
