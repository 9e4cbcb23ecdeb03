import type { Archive } from "../archive/archive.ts";
import { positionOfRow, sessionOfRow } from "../archive/ids.ts";
import { EVERYTHING } from "../archive/scope.ts";
import { abbreviateSession, findSession, getSession } from "../archive/sessions.ts";
import { describeFix, nameCall, quoteCommand } from "../insight/errors/fix.ts";
import { findKnownFix, type KnownFix } from "../insight/errors/known-fix.ts";
import { openArchiveFrom } from "../privacy/open-from.ts";
import { projectAround } from "../projects/lookup.ts";
import { ownCommand } from "../system/own-command.ts";
import { formatDate } from "../system/time.ts";
import { shorten } from "../text/shorten.ts";
import { keepFailure } from "../turns/errors/keep.ts";
import { signatureOf } from "../turns/errors/signature.ts";
import { frame } from "./frame.ts";
import type { HookInput, Reply } from "./run-hook.ts";
import { readSaid } from "./said.ts";

const MAX_LENGTH = 600;
const OPENING = "ccrecall has seen this error in this repository.";

/** Tells how another session in this repository got past the same error. */
export function answerFailure({ session, cwd, field }: HookInput): Reply | undefined {
  const error = keepFailure(field("error"));
  const topic = `error ${signatureOf(error)}`;
  if (readSaid(session)(topic)) return undefined;
  const archive = openArchiveFrom(cwd);
  const project = projectAround(archive, cwd);
  if (project === undefined) return undefined;
  const own = findSession(archive, session)?.id;
  const known = findKnownFix(archive, error, { ...EVERYTHING, projects: [project] }, own);
  return known && { injection: presentFix(archive, known), topics: [topic] };
}

export function presentFix(archive: Archive, { failure, fix }: KnownFix): string {
  const id = abbreviateSession(archive, getSession(archive, sessionOfRow(failure.id)).uid);
  const closing = `To read on: ${ownCommand()} show ${id} --around ${positionOfRow(failure.id)}`;
  const record = `${formatDate(failure.time)}: ${quoteCommand(nameCall(failure))} failed. Fix: ${describeFix(fix)}.`;
  const room = MAX_LENGTH - frame(OPENING, [[""]], closing).text.length;
  return frame(OPENING, [[shorten(record, room)]], closing, MAX_LENGTH).text;
}
