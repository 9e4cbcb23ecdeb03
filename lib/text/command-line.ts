// Enough of the shell's grammar to tell what a command line runs and what it writes.

const HERE_DOCUMENT =
  /^(.*?(?<!<)<<-?(?: *["'\\]| +(?=[A-Z]))?([A-Za-z_][\w-]*).*\n?)([\s\S]*?)(?=^[ \t]*\2[ \t\r)"]*$|(?![\s\S]))/gm;
const STATEMENT = /(?:[^"'\\;\n&|]+|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|\\.|["']|&(?!&)|\|(?!\|))+(?:&&|\|\||[;\n])*/gs;
/** What may stand before a program's name. */
const LEAD = /^(?:[\s({!]+|(?:do|then|else|if|sudo|time|command|exec|npx|bunx|timeout \w+|\w+=[^\s(]*) )*/;
const WRITTEN_FILE = /(?:(?<![-=2])>[>|]?|\btee(?: +-\S+)* ) *("[^"\n]+"|'[^'\n]+'|[^\s"'&;|<>()]+)/g;
const APPLIES_PATCH = /\b(?:apply_patch|git apply|patch -)/;
export const LEFT_OUT = "[…]";

/** The command with a mark in place of each here-document's body, or of those whose opening line `isUnwanted` picks. */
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

/** Only the program and the file: `echo […] > .env`, `sed […] .env`. */
export function outlineWrite(statement: string, file: string): string {
  const [program = ""] = fromProgram(statement).match(/^[\w./-]*/) ?? [];
  const [separator = ""] = statement.match(/ ?(?:&&|\|\||[;\n])$/) ?? [];
  const redirection = /(?:>>|\btee (?:-a|--append)\b)/.test(statement) ? ">> " : "> ";
  const arrow = listWrittenFiles(statement).includes(file) ? redirection : "";
  return `${statement.startsWith(" ") ? " " : ""}${program} ${LEFT_OUT} ${arrow}${file}${separator}`;
}

/** The command without the text that it puts into files with a here-document, `echo` or `printf`. */
export function dropWrittenText(command: string): string {
  const rest = dropHereDocuments(
    command,
    (opening) => listWrittenFiles(opening).length > 0 || APPLIES_PATCH.test(opening),
  );
  return rest.replace(STATEMENT, (statement) => {
    const [file] = /^(?:echo|printf) /.test(fromProgram(statement)) ? listWrittenFiles(statement).slice(-1) : [];
    return file ? outlineWrite(statement, file) : statement;
  });
}
