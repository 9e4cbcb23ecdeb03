import type { Archive } from "../../lib/archive/archive.ts";
import { getSession } from "../../lib/archive/sessions.ts";
import { recordClearedEntries } from "../../lib/privacy/cleared-entries.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
import type { Plan } from "./plan.ts";

/** Keeps older exports from bringing these entries back. A slot that lost events may have its entry only there. */
export function noteCleared(archive: Archive, plan: Plan, cleared: Set<string>): void {
  const slots = plan.mask ? [] : plan.slots;
  recordClearedEntries([
    ...cleared,
    ...slots.map(({ session, from }) => entryKey(getSession(archive, session).uid, from)),
  ]);
}
