import type { Archive } from "../../archive/archive.ts";
import { listRenameCommands } from "../../archive/branch-work.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import type { Place } from "../../archive/projects.ts";
import { isTopicBranch } from "../../projects/branches.ts";
import { groupBy } from "../../system/collections.ts";
import { DAY } from "../../system/time.ts";

/** Claude Code makes such a branch for a subagent that has a worktree of its own. */
const SUBAGENT_BRANCH = /^worktree-agent-/;
const RENAME =
  /\bgit (?:-C (?:"[^"]*"|\S+) )?branch -[mM] +(?:["']?(\w[\w./+@-]*)["']? +)?["']?(\w[\w./+@-]*)["']? *(?:$|[;&|]|\d?>)/m;

export interface Rename {
  /** Its event. */
  id: number;
  session: number;
  project: number;
  root: string;
  time: number;
  /** It applies to no work before this time. */
  since: number;
  from: string;
  to: string;
}

/** The last name of the branch that a session was on at a place and time. */
export type BranchNamer = (session: number, place: Place, time: number) => string;

/** Whether the branch stands for a piece of work of its own. */
export function isWorkBranch(branch: string): boolean {
  return isTopicBranch(branch) && !SUBAGENT_BRANCH.test(branch);
}

/** The sessions' uses of `git branch -m`, with which Conductor begins every piece of work. */
export function listRenames(archive: Archive, places: Map<number, Place>, projects: number[]): Rename[] {
  return listRenameCommands(archive, projects).flatMap(({ id, place, time, text, started }) => {
    const { project, root, branch } = places.get(place) as Place;
    const [, from = branch, to] = text.match(RENAME) ?? [];
    const since = Math.min(started ?? time, time - DAY);
    return to && isTopicBranch(from) ? { id, session: sessionOfRow(id), project, root, time, since, from, to } : [];
  });
}

export function createBranchNamer(renames: Rename[]): BranchNamer {
  const bySession = groupBy(renames, ({ session }) => session);
  const byDay = groupBy(renames, ({ time }) => Math.floor(time / DAY));
  return (session, { root, branch }, time) => {
    // A first name is used again for other work, so a rename reaches back only a day into other sessions.
    const day = Math.floor(time / DAY);
    const soon = [...(byDay.get(day) ?? []), ...(byDay.get(day + 1) ?? [])].filter(
      (rename) => rename.session !== session && time <= rename.time && rename.time - time < DAY,
    );
    return [...(bySession.get(session) ?? []), ...soon]
      .filter((rename) => rename.root === root)
      .sort((a, b) => a.time - b.time || a.id - b.id)
      .reduce((name, { from, to }) => (from === name ? to : name), branch);
  };
}
