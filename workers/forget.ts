import { scrubArchive } from "../lib/archive/erase.ts";
import { recordKeys } from "../lib/journal/write.ts";
import { listUnfinishedErasures } from "../lib/stores/journal.ts";
import { type Root, requireLog } from "../lib/stores/root.ts";
import { makeRule } from "../lib/stores/rule.ts";
import { STORES } from "../lib/stores/stores.ts";
import { readNotices } from "../lib/system/inbox.ts";
import type { Context } from "./context.ts";
import { log } from "./log/log.ts";
import { linkCommitsAndThreads, recordSessionProvider } from "./tick.ts";

/**
 * Carries out the erasures that the journal has as unfinished. Every step can be repeated, so the next writer finishes what a
 * kill has cut short. What drew on the forgotten text is written plainly now, and summarised again later.
 */
export async function finishForgetting(context: Context): Promise<void> {
  const { archive, identity } = context;
  requireLog();
  // The notices are about to be removed, since they name folders.
  readNotices().forEach(recordSessionProvider);
  const { ids, erasures } = listUnfinishedErasures();
  const root: Root = { machine: identity.machine, archive, changes: [] };
  const rule = makeRule(erasures);
  const split = STORES.findLastIndex(({ feedsLog }) => feedsLog) + 1;
  // One transaction keeps the log stage of another process from seeing a day file without its reset slots.
  for (const stores of [STORES.slice(0, split), STORES.slice(split)]) {
    archive.write(() => {
      for (const store of stores) store.erase?.(root, rule);
    });
    await log(context);
  }
  await linkCommitsAndThreads(context);
  scrubArchive(archive);
  recordKeys("forgetting", ids, true);
}
