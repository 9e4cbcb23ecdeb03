import { join } from "../folders.ts";
import { quoteShell } from "../shell.ts";

// On Windows a printed command may be pasted into PowerShell, Git Bash or cmd.exe, whichever of them started us.

const isWindows = process.platform === "win32";
/**
 * Characters that are special inside double quotes in one of those shells. PowerShell treats curly quotes as straight
 * ones.
 */
const ACTIVE_IN_QUOTES = /[$`"“”„!\\]/;

/** Quotes any text as one word of a command that the user will paste. */
export function quoteForUser(word: string): string {
  if (!isWindows) return quoteShell(word);
  if (/^[A-Za-z][\w/.:-]*$|^[\da-f]{8}-[\da-f-]+$|^\d{4}-\d\d-\d\d$/.test(word)) return word;
  // Git Bash, which sets MSYSTEM, would run the text between two of PowerShell's escaping backticks as a command.
  if (process.env.MSYSTEM && ACTIVE_IN_QUOTES.test(word)) return quoteShell(word);
  // A doubled quote, unlike an escaped one, does not end the quoted text for cmd.exe.
  return `"${word.replace(/[$`“”„]/g, "`$&").replaceAll('"', '""')}"`;
}

/** A command line that goes to the folder and runs the command there. */
export function commandInFolder(folder: string, command: string): string {
  if (!isWindows) return `cd ${quoteShell(folder)} && ${command}`;
  // PowerShell's `cd` reads brackets as a pattern, and Windows PowerShell 5.1 has no `&&`.
  const option = /[[\]`]/.test(folder) && !process.env.MSYSTEM ? "-LiteralPath " : "";
  return `cd ${option}${quoteForUser(folder)}; ${command}`;
}

/**
 * The command that runs the ccrecall in this folder. On Windows it begins with `node`, because PowerShell only prints a
 * command that begins with a quoted path.
 */
export function commandOfProduct(folder: string): string {
  return isWindows ? `node ${quoteForUser(join(folder, "js/ccrecall.cjs"))}` : quoteShell(join(folder, "bin/ccrecall"));
}
