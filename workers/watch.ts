import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "chokidar";
import { SOURCES } from "../lib/sources/sources.ts";
import { DAY, SECOND } from "../lib/system/time.ts";
import type { Context } from "./context.ts";
import { ingestAndLog, isTickDue, tick } from "./tick.ts";

const LOOK_EVERY = 0.5 * SECOND;

/** Logs each turn as it reaches the disk, and runs the whole pipeline once in each debounce time, for ever. */
export async function watchTranscripts(context: Context, onNews: (events: number) => void): Promise<never> {
  const onError = (error: unknown): void => context.reporter.problem("watch", error);
  let hasChanged = true;
  const noteChange = (): void => {
    hasChanged = true;
  };
  // A watch on each of years of old files would use up the system's supply. One that is resumed is seen by the next round.
  const watcher = watch([], {
    ignoreInitial: true,
    ignored: (_, stats) => !!stats?.isFile() && Date.now() - stats.mtimeMs > 7 * DAY,
  });
  watcher.on("all", noteChange).on("error", onError);
  const awaited = new Set(SOURCES.flatMap((source) => source.folders()));
  let round: Promise<void> | undefined;
  let lastRound = 0;

  for (;;) {
    for (const folder of [...awaited].filter(existsSync)) {
      awaited.delete(folder);
      watcher.add(folder);
      // Files that come while the watch is being set up raise no event.
      setTimeout(noteChange, SECOND).unref();
    }
    if (hasChanged) {
      hasChanged = false;
      await ingestAndLog(context).then(({ events }) => events > 0 && onNews(events), onError);
    }
    if (!round && isTickDue(context, lastRound)) {
      lastRound = Date.now();
      round = tick(context)
        .catch(onError)
        .finally(() => {
          round = undefined;
        });
    }
    await sleep(LOOK_EVERY);
  }
}
