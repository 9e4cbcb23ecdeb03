import type { StoredEvent } from "../../archive/events.ts";
import { groupBy } from "../../system/collections.ts";
import { coreOfCommand, listChecks, looksAround } from "../../turns/commands.ts";
import { findErrorLine, signatureOf } from "../../turns/errors/signature.ts";
import { countSessions } from "./evidence.ts";

/** The first that fits the output names the kind. */
const KINDS = [
  ["edit did not match", /^(?:String to replace not found|Found \d+ matches|No changes to make)/],
  ["edit without reading", /^File has (?:not been read|been (?:unexpectedly )?modified)/],
  ["tool misused", /^(?:InputValidationError|EISDIR|Unknown skill|Blocked:|File content .* exceeds)/],
  [
    "command not available",
    /command not found|^Exit code 12[67]\b|unrecognized subcommand|Missing script|not the \w+ command you|is not supported by/,
  ],
  ["missing dependency", /Cannot find (?:module|package) ['"][^.]|No module named/],
  ["merge conflict", /^CONFLICT |could not apply/m],
  ["type or compile error", /error TS\d+|error\[E\d+\]|\[build failed\]|\.go:\d+:\d+: undefined/],
  ["failing test", /^(?:FAILED|\s*--- FAIL|\s*FAIL) |\(fail\)|\b[1-9]\d* fail(?:ed)?\b/m],
  ["missing file", /no such file|File does not exist|file or directory not found/i],
  ["permission", /permission denied|EACCES|EPERM/i],
  ["network or timeout", /timed out|ECONN|ENOTFOUND|Could not resolve host|status code [45]\d\d/i],
] as const;
const LINTER = /\b(?:lint|ruff|biome|eslint|knip|clippy|prettier)\b/;

type ErrorKind = (typeof KINDS)[number][0] | "lint" | "failing check" | "other";

export function keepFailed(events: StoredEvent[]): StoredEvent[] {
  return events.filter(({ outcome }) => outcome === "failed");
}

export function kindOfError(failure: StoredEvent): ErrorKind {
  const known = KINDS.find(([, pattern]) => pattern.test(failure.output ?? ""));
  if (known) return known[0];
  if (failure.action === "run" && !looksAround(failure) && LINTER.test(subjectOf(failure))) return "lint";
  return listChecks(failure).length > 0 ? "failing check" : "other";
}

/** The failures that share a signature across sessions, the most widespread first. */
export function findRecurringErrors(failures: StoredEvent[]): StoredEvent[][] {
  // Without its path, one missing file reads like any other.
  const telling = failures.filter((failure) => kindOfError(failure) !== "missing file");
  return [...groupBy(telling, (failure) => signatureOf(findErrorLine(failure)))]
    .flatMap(([signature, same]) => (signature && countSessions(same) > 1 ? [same] : []))
    .sort((a, b) => countSessions(b) - countSessions(a));
}

/** What a call was about: its command, or its tool and file. */
export function subjectOf({ action, tool, ref, text }: StoredEvent): string {
  if (action === "run") return coreOfCommand(text);
  return `${action === "edit" ? "Edit" : tool} ${ref ?? (action === "edit" ? "" : text)}`.trim();
}

export function errorLineOf(failure: StoredEvent): string {
  return findErrorLine(failure) || "no output";
}
