import type { Archive } from "../../archive/archive.ts";
import { listEntriesWith } from "../../archive/entries.ts";
import type { Place } from "../../archive/projects.ts";
import { EVERYTHING } from "../../archive/scope.ts";
import type { Slot } from "../../archive/slots.ts";
import { isTopicBranch } from "../../projects/branches.ts";
import { unique } from "../../system/collections.ts";
import { listLoggedDecisions } from "../../timeline/decisions.ts";

const MAX_ITEMS = 3;

/** What summaries found in a piece of work, the latest last. */
export interface Standing {
  /** Those that no later one overrules. */
  decisions: string[];
  instructions: string[];
}

/** The piece of work is the whole of a topic branch. On the trunk it is the session. */
export function findStanding(archive: Archive, { project, branch }: Place, { session }: Slot): Standing {
  const entries = listEntriesWith(archive, ["decisions", "rules"], { ...EVERYTHING, projects: [project] });
  const own = entries.filter((entry) => (isTopicBranch(branch) ? entry.branch === branch : entry.session === session));
  const standing = listLoggedDecisions(entries).filter(({ entry, overruledBy }) => own.includes(entry) && !overruledBy);
  return {
    decisions: unique(standing.map(({ text, why }) => (why ? `${text} (${why})` : text))).slice(-MAX_ITEMS),
    instructions: unique(own.flatMap(({ facts }) => facts.rules).map(({ text }) => text)).slice(-MAX_ITEMS),
  };
}
