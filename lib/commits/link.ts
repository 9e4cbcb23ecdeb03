import type { Archive } from "../archive/archive.ts";
import { findEventNaming, listCommitClues } from "../archive/commit-links.ts";
import type { StoredCommit } from "../archive/commits.ts";
import type { StoredEvent } from "../archive/events.ts";
import { sessionOfRow } from "../archive/ids.ts";
import { getPlace } from "../archive/projects.ts";
import { locateFile, type Roots } from "../projects/locate-file.ts";
import { best, groupBy, unique } from "../system/collections.ts";
import { resolve } from "../system/folders.ts";
import { MINUTE, SECOND } from "../system/time.ts";
import { findSquashed } from "./squash.ts";

/**
 * How long before a commit a session's work can count as leading to it. The triggers in the archive's schema must cover
 * both this and `LONGEST_RUN`.
 */
const REACH = 30 * MINUTE;
/** How long a command may keep running after its commit, for example for hooks or a push. */
const LONGEST_RUN = 10 * MINUTE;
/** If a commit command does not contain the subject, it must begin at most this long before the commit. */
const JUST_BEFORE = 10 * SECOND;
const COMMITS = /\bgit\b[^\n;&|]*\scommit\b/;

type Tie = Pick<StoredCommit, "event" | "link" | "inEntry">;

/** Finds the event that links a commit to a session, trying the strongest kind of evidence first. */
export function findLink(archive: Archive, roots: Roots, commit: StoredCommit): Tie {
  const naming = findEventNaming(archive, commit.id);
  if (naming) return { event: naming, link: "transcript", inEntry: 1 };

  const { time, subject } = commit;
  const { project } = getPlace(archive, commit.place);
  const clues = listCommitClues(archive, { from: time - REACH, to: time + LONGEST_RUN });
  const inProject = clues.filter(({ place }) => getPlace(archive, place).project === project);
  // A commit that was amended or rebased before we read it has another hash than the session printed.
  const rewritten = inProject.find((clue) => clue.kind === "commit" && clue.text === subject && clue.time >= time);
  if (rewritten) return { event: rewritten.id, link: "transcript", inEntry: 1 };

  // Git counts whole seconds.
  const isEarlier = (clue: StoredEvent): boolean => clue.time < time + SECOND;
  const quiet = inProject.findLast((clue) => isEarlier(clue) && madeQuietly(clue, commit));
  if (quiet) return { event: quiet.id, link: "transcript", inEntry: 0 };

  const squashed = findSquashed(archive, commit);
  if (squashed) return { event: squashed, link: "squash", inEntry: 0 };

  const edit = findSharedEdit(archive, roots, commit, clues.filter(isEarlier));
  return { event: edit ?? null, link: edit ? "inferred" : null, inEntry: 0 };
}

function madeQuietly({ action, text, outcome, time }: StoredEvent, commit: StoredCommit): boolean {
  if (action !== "run" || outcome !== "ok" || !COMMITS.test(text)) return false;
  const givesSubject = ['"', "'", "\n", "-m "].some((before) =>
    ['"', "'", "\n", " &&"].some((after) => `${text}\n`.includes(before + commit.subject + after)),
  );
  return givesSubject || commit.time - time <= JUST_BEFORE;
}

/** Finds the session that edited the most of the commit's files, and returns its last edit of one of them. */
function findSharedEdit(
  archive: Archive,
  roots: Roots,
  commit: StoredCommit,
  clues: StoredEvent[],
): number | undefined {
  const { project } = getPlace(archive, commit.place);
  const files = new Set(commit.files.split("\n"));
  const shared = clues
    .filter(({ action }) => action === "edit")
    .map(({ id, place, ref }) => ({ id, ...locateFile(roots, resolve(getPlace(archive, place).root, ref ?? "")) }))
    .filter((edit) => edit.project === project && files.has(edit.path));
  const sessions = groupBy(shared.reverse(), ({ id }) => sessionOfRow(id)).values();
  return best(sessions, (edits) => unique(edits.map(({ path }) => path)).length)?.[0]?.id;
}
