import type { StoredEvent } from "../../archive/events.ts";
import { unique } from "../../system/collections.ts";
import { listSome, shorten } from "../../text/shorten.ts";
import { changesSomething } from "../../turns/commands.ts";
import { endsOfOutput } from "../../turns/errors/ends.ts";
import { isComplaint, isVerdict, listLines, signatureOf } from "../../turns/errors/signature.ts";
import { isRerun, isRewording, isRunDifferently } from "../../turns/reruns.ts";
import { listEditedFiles } from "../../turns/turns.ts";

/** How many events after a failure its fix is looked for. */
export const FIX_SPAN = 120;
/** A command in other words stands in for the failed one only among the next few. */
const REWORDING_SPAN = 3;
const MAX_LISTED = 3;
const COMMAND_LENGTH = 90;

/** What happened between a failure and its command passing. With no changes, it passed on a plain retry. */
export interface Fix {
  files: string[];
  commands: string[];
  passed: StoredEvent;
  /** The command that passed is not quite the one that failed. */
  isReworded: boolean;
}

/** `sequel` is what the session did after the failure. */
export function findFix(failure: StoredEvent, sequel: StoredEvent[]): Fix | undefined {
  const calls = sequel.filter(({ outcome }) => outcome === "ok" || outcome === "failed");
  const next = calls.filter(({ action }) => action === "run").slice(0, REWORDING_SPAN);
  const tries = calls.filter((call) => isRerun(call, failure) || (next.includes(call) && isRewording(call, failure)));
  const passed = tries.find(passes);
  if (!passed) return undefined;

  // What was done before the error last came did not end it, and what was done once it had gone mended another.
  const signature = signatureOf(failure.output ?? "");
  const failed = tries.slice(0, tries.indexOf(passed));
  const lastSeen = failed.findLast(({ output }) => signatureOf(output ?? "") === signature);
  const gone = tries.find((call) => call.id > (lastSeen?.id ?? 0) && (call === passed || isRerun(call, failure)));
  const steps = calls
    .slice(lastSeen ? calls.indexOf(lastSeen) + 1 : 0, calls.indexOf(gone ?? passed))
    .filter(changesSomething);
  return {
    files: listEditedFiles(steps),
    commands: unique(steps.filter(({ action }) => action === "run").map(({ text }) => text)),
    passed,
    isReworded: !isRerun(passed, failure) || (failure.action === "run" && isRunDifferently(passed, failure)),
  };
}

/** ``ran `npm ci`; changed a.ts; then `npm test` passed`` */
export function describeFix({ files, commands, passed, isReworded }: Fix): string {
  const changes = [
    commands.length > 0 && `ran ${listSome(commands.map(quoteCommand), MAX_LISTED)}`,
    files.length > 0 && `changed ${listSome(files, MAX_LISTED)}`,
  ].filter(Boolean);
  const command = quoteCommand(nameCall(passed));
  if (changes.length > 0) return `${changes.join("; ")}; then ${command} passed`;
  return isReworded ? `ran ${command} instead, which passed` : `${command} passed on a retry, with no change seen`;
}

export function nameCall({ action, tool, ref, text }: StoredEvent): string {
  return action === "run" ? text : `${tool} ${ref ?? (action === "edit" ? "" : text)}`.trim();
}

export function quoteCommand(command: string): string {
  return `\`${shorten(command.replace(/ 2>&1/g, ""), COMMAND_LENGTH)}\``;
}

/** A pipe or an `|| true` hides the exit code, so then the output has to be clean. A wrapper may hide it too. */
function passes({ outcome, text, output }: StoredEvent): boolean {
  const complaints = listLines(endsOfOutput(output)).filter(isComplaint);
  const isPiped = /[|;]/.test(text.split("\n", 1)[0] ?? "");
  return outcome === "ok" && !complaints.some((line) => isPiped || isVerdict(line));
}
