import { existsSync } from "node:fs";
import type { Archive } from "../../lib/archive/archive.ts";
import { listDamagedCopies } from "../../lib/archive/backups.ts";
import { getSession } from "../../lib/archive/sessions.ts";
import { describeSession } from "../../lib/sessions/overview.ts";
import { pythonPlaces } from "../../lib/setup/python/places.ts";
import { findAllTranscripts } from "../../lib/sources/sources.ts";
import { formatDate } from "../../lib/system/time.ts";
import { countOf, listSome, shorten } from "../../lib/text/shorten.ts";
import { listConflictCopies } from "../../lib/timeline/conflicts.ts";
import { listLostEdits } from "./lost-edits.ts";
import type { Plan } from "./plan.ts";

const MAX_LISTED = 10;

export function describePlan(archive: Archive, plan: Plan): string {
  const { erased, masked, notes, slots, commits, sessions, scope } = plan;
  const counts = [
    countOf(erased.length + masked.length, "message"),
    `${countOf(Math.max(notes.length, slots.length), "piece")} of the log`,
    ...(commits.length > 0 ? [countOf(commits.length, "commit")] : []),
  ];
  const listed = sessions.slice(0, MAX_LISTED).map((id) => describeSession(archive, getSession(archive, id)));
  const edits = listLostEdits(archive, plan);
  return [
    `${scope || erased.length > 0 ? "To be removed" : "The text is to be taken out of"}: ${counts.join(", ")}, in ${countOf(sessions.length, "session")}.`,
    ...listed.map(
      ({ id, time, project, title }) =>
        `  ${id}  ${formatDate(Date.parse(time))}  ${shorten(`${project}  ${title}`, 54)}`,
    ),
    ...(sessions.length > MAX_LISTED ? [`  and ${sessions.length - MAX_LISTED} more`] : []),
    ...(edits.length > 0 ? ["These go too, with your edits in them. Copy out what you want to keep:"] : []),
    ...edits.map((edit) => `  ${edit}`),
    ...(plan.allBefore !== undefined ? ["The files of those days go whole, with your own notes in them."] : []),
  ].join("\n");
}

export function describeCopies(sessions: Set<string>): string {
  const transcripts = findAllTranscripts()
    .filter(({ session }) => sessions.has(session))
    .map(({ path }) => path);
  const registry = existsSync(pythonPlaces.registry) ? [pythonPlaces.registry] : [];
  const files = [...registry, ...transcripts, ...listDamagedCopies(), ...listConflictCopies()];
  return [
    "Copies that ccrecall cannot reach:",
    ...(files.length > 0 ? [`  ${listSome(files, 2 * MAX_LISTED, "\n  ")}`] : []),
    "  your agent's prompt history, what was sent to a model, git, and your own backups",
    "  exports, until you export there again; other machines, until you forget it there",
  ].join("\n");
}
