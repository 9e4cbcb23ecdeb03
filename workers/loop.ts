import { setTimeout as sleep } from "node:timers/promises";
import type { Archive } from "../lib/archive/archive.ts";
import { countHistory } from "../lib/archive/sessions.ts";
import { hasOpenSlot } from "../lib/archive/slots.ts";
import { loadConfig } from "../lib/config.ts";
import type { SourcedTranscript } from "../lib/sources/sources.ts";
import { identifyArchive } from "../lib/system/archive-state.ts";
import { MINUTE, SECOND } from "../lib/system/time.ts";
import { type Context, type Reporter, withContext } from "./context.ts";
import { ingestAndLog, tick } from "./tick.ts";

// Looking, rather than sleeping until a deadline, also copes with a laptop's sleep and with a clock that is reset.
const LOOK_EVERY = 0.4 * SECOND;
/** A hook can fire before its turn is on disk. */
const LINGER = 3 * SECOND;
const SHORTEST_DEBOUNCE = 5 * SECOND;

/** Where the loop learns of new turns: from the hooks' notices, or from the file system. */
export interface Feed {
  /** The transcripts to read now. Undefined if nothing has happened since the last call. */
  takeNews(): SourcedTranscript[] | undefined;
  onLogged?(events: number): void;
  /** Asked at every look. `isIdle` says that no slot is open and no work is left. */
  shouldEnd(archive: Archive, isIdle: boolean): boolean;
}

/**
 * The life of the worker and of `watch`. It logs each turn at once, runs the whole pipeline beside that once in the
 * debounce time, and runs it again when the open slot has closed. Every round reads the settings anew.
 */
export async function runWorkerLoop(mode: Context["mode"], reporter: Reporter, feed: Feed): Promise<void> {
  let hasEnded = false;
  while (!hasEnded) hasEnded = await withContext(mode, reporter, (context) => follow(context, feed));
}

/** Returns false if the archive has to be opened again: it is damaged, or another process has restored it. */
async function follow(context: Context, feed: Feed): Promise<boolean> {
  const { archive, reporter } = context;
  const opened = identifyArchive();
  const isSameArchive = (): boolean => opened !== undefined && identifyArchive() === opened;
  let { config } = context;
  let running: Promise<void> | undefined;
  let lastTick = 0;
  let lastActivity = 0;
  let isBehind = true;

  const runRound = async (stages: (context: Context) => Promise<void>): Promise<void> => {
    try {
      config = loadConfig();
      await stages({ ...context, config });
    } catch (error) {
      if (isSameArchive()) reporter.problem("worker", error);
    }
  };
  const startTick = (): void => {
    // A round that begins while a slot is open leaves that slot for another.
    [lastTick, isBehind] = [Date.now(), hasOpenSlot(archive)];
    running = runRound(tick).finally(() => {
      running = undefined;
    });
  };

  try {
    // With an empty archive a fork must not be read before the session it copies.
    if (countHistory(archive).sessions === 0) startTick();
    while (!feed.shouldEnd(archive, false)) {
      if (!isSameArchive()) return false;
      const news = feed.takeNews();
      if (news) {
        await runRound((round) =>
          ingestAndLog(round, { transcripts: news }).then(({ events }) => feed.onLogged?.(events)),
        );
        [lastActivity, isBehind] = [Date.now(), true];
      }
      const isQuiet = !hasOpenSlot(archive) && Math.abs(Date.now() - lastActivity) > LINGER;
      const isDue = Math.abs(Date.now() - lastTick) >= Math.max(SHORTEST_DEBOUNCE, config.debounceMinutes * MINUTE);
      if (!running && isQuiet && !isBehind && feed.shouldEnd(archive, true)) break;
      if (!running && (isDue || (isQuiet && isBehind))) startTick();
      await sleep(LOOK_EVERY);
    }
    return true;
  } finally {
    await running;
  }
}
