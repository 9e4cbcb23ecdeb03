import { archiveStore } from "./archive/store.ts";
import { journalStore } from "./journal.ts";
import { dayStore } from "./log/days.ts";
import { rememberedStore } from "./log/remembered.ts";
import { summaryStore } from "./log/summaries.ts";
import { threadStore } from "./log/threads.ts";
import { settingsStore } from "./settings.ts";
import { disposableStore, questionStore, taskStore } from "./small-stores.ts";
import type { Store } from "./store.ts";

/**
 * Every place where the user's data lives. `forget`, `export`, `import` and `uninstall --purge` each go through this
 * list in its order. A test fails if ccrecall writes a file that belongs to none of them.
 */
export const STORES: Store[] = [
  // The user's decisions come first, because they say what may pass into the others.
  journalStore,
  settingsStore,
  // The days come before the archive, so that what a backup has summarised is not written afresh.
  dayStore,
  archiveStore,
  threadStore,
  summaryStore,
  rememberedStore,
  taskStore,
  questionStore,
  disposableStore,
];
