import type { Archive } from "../../lib/archive/archive.ts";
import { type IndexedEntry, listEntriesWith } from "../../lib/archive/entries.ts";
import type { StoredEvent } from "../../lib/archive/events.ts";
import { EVERYTHING } from "../../lib/archive/scope.ts";
import type { Slot } from "../../lib/archive/slots.ts";
import type { Model } from "../../lib/model/model.ts";
import { requiredTerms } from "../../lib/recall/concepts.ts";
import { remember, unique } from "../../lib/system/collections.ts";
import { termsOfText } from "../../lib/text/terms-of-text.ts";

const MAX_SHOWN = 2;
/** The share of a decision's words that a conversation must contain to count as being about it. */
const LEAST_SHARE = 0.4;

/** Returns a search for the project's decisions that a slot may contradict, among those that the model may be sent. */
export function relateDecisions(
  archive: Archive,
  model: Model,
): (project: number, slot: Pick<Slot, "session" | "from">, events: StoredEvent[]) => string[] {
  const byProject = new Map<number, IndexedEntry[]>();
  return (project, slot, events) => {
    const entries = remember(byProject, project, () =>
      listEntriesWith(archive, ["decisions"], { ...EVERYTHING, projects: [project] }),
    ).filter(({ session, from }) => session !== slot.session || from !== slot.from);
    const spoken = events.filter(({ kind, subagent }) => !subagent && (kind === "prompt" || kind === "reply"));
    const said = new Set(entries.length > 0 ? termsOfText(spoken.map(({ text }) => text).join("\n")) : []);
    const related = entries
      .toReversed()
      .flatMap(({ uid, session, facts }) =>
        facts.decisions.map(({ text }) => {
          const terms = requiredTerms(text);
          return { uid, session, text, share: terms.filter((term) => said.has(term)).length / (terms.length + 1) };
        }),
      )
      .filter(({ uid, session, share }) => share >= LEAST_SHARE && uid && model.accepts(session))
      .sort((a, b) => b.share - a.share);
    return unique(related.map(({ text }) => text)).slice(0, MAX_SHOWN);
  };
}
