import type { StoredEvent } from "../../archive/events.ts";
import { cutEnds } from "../../redact/cut.ts";
import { oneLine } from "../../text/shorten.ts";
import { FAILURE_ENDS } from "./ends.ts";

const MAX_LINE_LENGTH = 400;
const SIGNATURE_LENGTH = 160;

// biome-ignore lint/suspicious/noControlCharactersInRegex: tools colour their errors
const COLOUR = /\x1b\[[\d;]*[A-Za-z]/g;
const EXIT_CODE = /^(?:Error: )?Exit code \d+$|^Error$/;
const COMPLAINT =
  /(?:error|exception)\b(?![-./_]\w)|\berr(?:!|_)|\b(?:fatal|panic|panicked|fail(?:ed|s)?|cannot|can't|could not|couldn't|unable to|denied|refused|not found|no such|unrecognized|not recognized|invalid|timed out|does not exist|already in use)\b|^[×✖✗] /i;
/** Matches warnings, passing tests, stack frames, quoted source and echoed commands, which never count as the error. */
const CHATTER =
  /^(?:\S+ ){0,2}\W*warn(?:ing)?\b|^(?:at |File "|[$>|│✓✔+] |hint:|\(pass\)|ok\b|raise |throw |(?:\d+ +)+[|│])|\bPASS(?:ED)?\b|\b(?:0|no) (?:errors?|fail)/i;
/** Lines that say that something failed, but not what. */
const VERDICT =
  /\bexit(?:ed)? (?:with )?(?:code|status)|\b\d+ (?:errors?|fail)|(?:command|script|build|compilation|tests?) failed\W*(?:$|\(|with )|some errors were|unhandled error|complete log of|failed to push some|^npm (?:error|ERR!)(?: (?:code|errno|syscall|path) .*)?$|^\W*(?:errors?|fail(?:ed)?)\W*$/i;
/** The prefix that says who printed a line, such as a workspace's task or the shell. */
const SPEAKER =
  /^(?:[@\w/-]+[ :](?:test|build|lint|typecheck|check|dev): +)?(?:(?:\S*\/)?(?:bash|zsh|sh|\(eval\)): ?(?:line )?(?:\d+: )?)?/;
const PATH =
  /\b[a-z]+:\/\/[^\s'"`)]+|(?<![\w@.-])(?:~|\.{1,2}|[A-Z]:)?[/\\][\w.@][^\s'"`:,()]*|(?<![\w@./-])(?:[\w.@-]+\/)*[\w.-]+\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|php|c|cc|cpp|h|cs|sh|json|ya?ml|toml|md|txt|log|lock|sql|css|html|vue)\b/g;
const POSITION = /<path>(?:(?::\d+)+|\(\d+,\d+\))/g;
const ID_OR_NUMBER =
  /\b(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-f]*\d)[\da-f]{7,}|(?=[a-z_]*\d)\w{16,}|v?\d\w*(?:[.:-]\d\w*)*)\b/gi;

/**
 * What stays the same when an error recurs: its key line, without paths, numbers and ids. Empty if it has no such line.
 */
export function signatureOf(output: string): string {
  return generalize(findTellingLine(output)).slice(0, SIGNATURE_LENGTH);
}

/**
 * The first line that names a cause (in a traceback, the last), else one that says it failed, else the last.
 * Only the ends of the output count, since which lines are kept from its middle differs from one run to the next.
 */
export function findTellingLine(whole: string): string {
  const output = cutEnds(whole, ...FAILURE_ENDS);
  const lines = listLines(output);
  const causes = lines.filter(namesCause);
  const cause = output.includes("Traceback (most recent call last)") ? causes.at(-1) : causes[0];
  return cause ?? lines.find(isComplaint) ?? lines.at(-1) ?? "";
}

/** The line that says why a call failed. Empty if it has none. */
export function findErrorLine({ output, action }: StoredEvent): string {
  // After its first line, a tool's error only repeats the text that it was given.
  const line = action === "run" ? findTellingLine(output ?? "") : output?.split("\n", 1)[0];
  return line?.replace(/[━─=]{3,}/g, "") ?? "";
}

export function listLines(output: string): string[] {
  return output
    .replace(COLOUR, "")
    .split(/[\r\n]+/)
    .map((line) => line.trim().slice(0, MAX_LINE_LENGTH).replace(SPEAKER, ""))
    .filter((line) => /[A-Za-z\u00c0-\u1fff\u3040-\ud7a3]/.test(line) && !EXIT_CODE.test(line));
}

/** The line in lower case, with `<path>` and `<n>` for what differs from one run to the next. */
export function generalize(line: string): string {
  const general = line.replace(PATH, "<path>").replace(POSITION, "<path>").replace(ID_OR_NUMBER, "<n>");
  return oneLine(general).toLowerCase();
}

export function isComplaint(line: string): boolean {
  return COMPLAINT.test(line) && !CHATTER.test(line);
}

export function isVerdict(line: string): boolean {
  return VERDICT.test(line);
}

function namesCause(line: string): boolean {
  return isComplaint(line) && !isVerdict(line);
}
