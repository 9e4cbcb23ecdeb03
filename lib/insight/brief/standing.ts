import type { Archive } from "../../archive/archive.ts";
import { listEntriesWith } from "../../archive/entries.ts";
import type { Place } from "../../archive/projects.ts";
import { EVERYTHING } from "../../archive/scope.ts";
import type { Slot } from "../../archive/slots.ts";
import { idOfDecision } from "../../events/findings.ts";
import { isTopicBranch } from "../../projects/branches.ts";
import { unique } from "../../system/collections.ts";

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
  const all = entries.flatMap(({ facts }) => facts.decisions);
  const standing = own
    .flatMap(({ facts }) => facts.decisions)
    .filter((decision) => {
      const id = idOfDecision(decision);
      const later = all.slice(all.indexOf(decision) + 1);
      return !later.some((each) => each.contradicts === id || idOfDecision(each) === decision.contradicts);
    });
  return {
    decisions: unique(standing.map(({ text, why }) => (why ? `${text} (${why})` : text))).slice(-MAX_ITEMS),
    instructions: unique(own.flatMap(({ facts }) => facts.rules).map(({ text }) => text)).slice(-MAX_ITEMS),
  };
}
