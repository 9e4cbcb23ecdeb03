import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Archive } from "../../lib/archive/archive.ts";
import {
  eraseCommits,
  eraseEvents,
  eraseSpend,
  listEventKeys,
  listRequestKeys,
  maskColumns,
  resetSession,
  saveEventText,
  scrubArchive,
} from "../../lib/archive/erase.ts";
import { listSessionNotes } from "../../lib/archive/notes.ts";
import { getSession } from "../../lib/archive/sessions.ts";
import { dropCursorsWithState } from "../../lib/archive/transcripts.ts";
import { commitKey } from "../../lib/commits/describe.ts";
import { sessionSummaryPath } from "../../lib/insight/session-summary.ts";
import { appendJournal } from "../../lib/journal/write.ts";
import { refuseToUnguard } from "../../lib/privacy/lists.ts";
import type { Fingerprint } from "../../lib/redact/fingerprint.ts";
import { reloadForgotten } from "../../lib/redact/forgotten.ts";
import { listFolder, readText } from "../../lib/system/files.ts";
import { paths } from "../../lib/system/paths.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import { maskJsonLines } from "../../lib/timeline/redact-files.ts";
import type { Context } from "../../workers/context.ts";
import { log } from "../../workers/log/log.ts";
import { linkCommitsAndThreads } from "../../workers/tick.ts";
import { clearDays } from "./clear-days.ts";
import { clearThreads } from "./clear-threads.ts";
import type { Plan } from "./plan.ts";

/**
 * Carries out a plan. The note of what is forgotten comes first, so that nothing is read in again if this is cut short;
 * running it again then finishes the job. What drew on it is rewritten plainly now, and is pending for the model.
 */
export async function forget(context: Context, plan: Plan, texts: Fingerprint[]): Promise<void> {
  const { archive } = context;
  const { scope, erased, masked, mask, commits } = plan;
  if (mask) refuseToUnguard(archive, mask);
  const uids = plan.sessions.map((id) => getSession(archive, id).uid);
  noteForgotten(archive, plan, uids, texts);
  clearSideFiles(uids, mask);

  const rewritten = archive.write(() => {
    eraseEvents(archive, erased);
    for (const event of masked) saveEventText(archive, event);
    if (scope) eraseSpend(archive, scope);
    eraseCommits(archive, commits);
    dropCursorsWithState(archive);
    if (mask) maskColumns(archive, mask);
    for (const session of plan.sessions) resetSession(archive, session, mask !== undefined);
    return clearDays(context, plan, texts.length > 0);
  });
  await log(context);
  archive.write(() => clearThreads(context, rewritten, texts.length > 0 ? mask : undefined));
  await linkCommitsAndThreads(context);
  removeDisposables();
  scrubArchive(archive);
}

function noteForgotten(archive: Archive, plan: Plan, uids: string[], texts: Fingerprint[]): void {
  const { scope, allBefore, erased, mask, commits } = plan;
  const keys =
    allBefore === undefined
      ? [
          ...listEventKeys(archive, erased),
          ...(scope ? listRequestKeys(archive, scope) : []),
          ...commits.map(commitKey),
        ]
      : [];
  const isWholeSession = scope?.session !== undefined && !scope.projects && scope.to > Date.now();
  const sessions = new Set(isWholeSession ? uids : listEmptiedSessions(archive, plan));
  if (keys.length + texts.length + sessions.size === 0 && allBefore === undefined) return;
  const before = Math.min(allBefore ?? 0, Date.now());
  appendJournal(
    { kind: "forget", sessions: [...sessions], titles: mask ? [] : uids, keys, before },
    ...texts.map((fingerprint) => ({ kind: "forget-text", fingerprint }) as const),
  );
  reloadForgotten();
}

/** Sessions known only from the log that lose all their entries. Their events have no keys here to keep an import out. */
function listEmptiedSessions(archive: Archive, { scope, sessions, notes }: Plan): string[] {
  if (!scope?.projects) return [];
  const gone = new Set(notes.map(({ id }) => id));
  return sessions
    .map((id) => getSession(archive, id))
    .filter(({ id, started }) => !started && listSessionNotes(archive, id).every((note) => gone.has(note.id)))
    .map(({ uid }) => uid);
}

function clearSideFiles(sessions: string[], mask?: (text: string) => string): void {
  for (const session of sessions) rmSync(sessionSummaryPath(session), { force: true });
  const questions = readText(paths.questions)
    ?.split(/(?<=\n)/)
    .filter((line) => !sessions.some((uid) => line.includes(uid)));
  if (questions) replaceFile(paths.questions, mask ? maskJsonLines(questions.join(""), mask) : questions.join(""));
  if (mask)
    for (const path of listFolder(paths.tasks).map((name) => join(paths.tasks, name)))
      replaceFile(path, maskJsonLines(readText(path) ?? "", mask));
}

function removeDisposables(): void {
  for (const path of [paths.errorLog, `${paths.errorLog}.old`, paths.proposedRules, paths.view, paths.inbox])
    rmSync(path, { recursive: true, force: true });
}
