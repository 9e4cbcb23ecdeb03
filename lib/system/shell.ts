/** Quotes any text as one word of a POSIX shell command. */
export function quoteShell(word: string): string {
  return /^[\w/.@:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
