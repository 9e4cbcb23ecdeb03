/** One word of a POSIX shell command, whatever it holds. */
export function quoteShell(word: string): string {
  return /^[\w/.@:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
