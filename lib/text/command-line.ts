// Enough of the shell's grammar to tell what a command line runs and what it writes.

const HERE_DOCUMENT =
  /^(.*?(?<!<)<<-?(?: *["'\\]| +(?=[A-Z]))?([A-Za-z_][\w-]*).*\n?)([\s\S]*?)(?=^[ \t]*\2[ \t\r)"]*$|(?![\s\S]))/gm;
const STATEMENT = /(?:[^"'\\;\n&|]+|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|\\.|["']|&(?!&)|\|(?!\|))+(?:&&|\|\||[;\n])*/gs;
/** What may come before a program's name. */
const LEAD = /^(?:[\s({!]+|(?:do|then|else|if|sudo|time|command|exec|npx|bunx|timeout \w+|\w+=[^\s(]*) )*/;
const WRITTEN_FILE = /(?:(?<![-=2])>[>|]?|\btee(?: +-\S+)* ) *("[^"\n]+"|'[^'\n]+'|[^\s"'&;|<>()]+)/g;
const APPLIES_PATCH = /\b(?:apply_patch|git apply|patch -)/;
/** PowerShell's here-document. */
const HERE_STRING = /@(["'])\r?\n[\s\S]*?(?:\n\1@|$)/g;
/** PowerShell writes with a command as well as with `>`. The group is the file, if it is named first. */
const WRITING_COMMAND =
  /(?:\b(?:(?:Set|Add)-Content|Out-File)\b(?: +-(?:File|Literal)?Path)? *|::(?:Write|Append)All\w+\()("[^"\n]+"|'[^'\n]+'|[^\s"'&;|<>(),-][^\s&;|<>(),]*)?/i;
/** A statement that begins with the text that it writes, or with a command that is given that text. */
const GIVES_TEXT =
  /^(?:(?:echo|printf|Write-Output|(?:Set|Add)-Content) |(?:"[^"]*"|'[^']*'|@'[^']*'@) *[|>]|\[[\w.]*File\]::)/i;
export const LEFT_OUT = "[…]";

/** Replaces the body of each here-document with a mark, or only of those whose opening line `isUnwanted` picks. */
export function dropHereDocuments(command: string, isUnwanted: (opening: string) => boolean = () => true): string {
  return replaceHereDocuments(command, (opening, body) => (isUnwanted(opening) ? `${LEFT_OUT}\n` : body));
}

export function replaceHereDocuments(command: string, replace: (opening: string, body: string) => string): string {
  if (!command.includes("<<")) return command;
  return command.replace(HERE_DOCUMENT, (_whole, opening, _end, body) => opening + (body && replace(opening, body)));
}

/** The pipelines of a command line, each with the separator after it. */
export function splitStatements(command: string): string[] {
  return command.match(STATEMENT) ?? [];
}

/** A statement from its program's name on. */
export function fromProgram(statement: string): string {
  return statement.replace(LEAD, "");
}

/** The files that a statement redirects its output to. */
export function listWrittenFiles(statement: string): string[] {
  return [...statement.matchAll(WRITTEN_FILE)]
    .map(([, file = ""]) => file.replace(/["']/g, ""))
    .filter((file) => !file.startsWith("/dev/"));
}

/** Reduces a statement to its program and its file: `echo […] > .env`, `sed […] .env`. */
export function outlineWrite(statement: string, file: string): string {
  const [program = ""] = fromProgram(statement).match(/^[\w./-]*/) ?? [];
  const [separator = ""] = statement.match(/ ?(?:&&|\|\||[;\n])$/) ?? [];
  const redirection = /(?:>>|\btee (?:-a|--append)\b)/.test(statement) ? ">> " : "> ";
  const arrow = listWrittenFiles(statement).includes(file) ? redirection : "";
  return `${statement.startsWith(" ") ? " " : ""}${program} ${LEFT_OUT} ${arrow}${file}${separator}`;
}

/** The command without the text that it puts into files with a here-document, `echo`, `Set-Content` and the like. */
export function dropWrittenText(command: string): string {
  const rest = dropHereDocuments(
    command,
    (opening) => listWrittenFiles(opening).length > 0 || APPLIES_PATCH.test(opening),
  );
  const writes = WRITING_COMMAND.test(rest) || listWrittenFiles(rest).length > 0;
  return (writes ? rest.replace(HERE_STRING, `@'${LEFT_OUT}'@`) : rest).replace(STATEMENT, (statement) => {
    if (!GIVES_TEXT.test(fromProgram(statement))) return statement;
    const [writer, named = LEFT_OUT] = statement.match(WRITING_COMMAND) ?? [];
    const [file] = writer ? [named] : listWrittenFiles(statement).slice(-1);
    return file ? outlineWrite(statement, file) : statement;
  });
}
