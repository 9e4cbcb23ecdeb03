import { setTimeout as sleep } from "node:timers/promises";
import { findLastEvent } from "../lib/archive/events.ts";
import { countHistory, findSession } from "../lib/archive/sessions.ts";
import { hasOpenSlot } from "../lib/archive/slots.ts";
import { loadConfig } from "../lib/config.ts";
import { findNoticedTranscripts } from "../lib/sources/sources.ts";
import { stampOf } from "../lib/system/files.ts";
import { readNotices } from "../lib/system/inbox.ts";
import { MINUTE, SECOND } from "../lib/system/time.ts";
import { type Context, openContext, UNATTENDED } from "./context.ts";
import { ingestAndLog, isTickDue, recordSessionProvider, tick } from "./tick.ts";

// Looking, rather than sleeping until a deadline, also copes with a laptop's sleep and with a clock that is reset.
const LOOK_EVERY = 0.4 * SECOND;
/** A hook can fire before its turn is on disk. */
const LINGER = 3 * SECOND;
/** How long a turn that has not ended is waited for. */
const LONGEST_SILENCE = 3 * MINUTE;

/**
 * The worker's life. It follows the sessions that hooks have named, runs the whole pipeline beside that at most once
 * in the debounce time, and runs it a last time when the open slot has closed.
 */
export async function runWorkerLoop(mayGoOn: () => boolean): Promise<void> {
  const context = openContext("background", UNATTENDED);
  const sessions = followSessions(context);
  let running: Promise<void> | undefined;
  let lastTick = 0;
  let lastActivity = 0;
  let isBehind = true;

  const startTick = (): void => {
    // A round that begins while a slot is open leaves that slot for another.
    [lastTick, isBehind] = [Date.now(), hasOpenSlot(context.archive)];
    running = tick({ ...context, config: loadConfig() })
      .catch((error) => UNATTENDED.problem("worker", error))
      .finally(() => {
        running = undefined;
      });
  };

  // With an empty archive a fork must not be read before the session it copies.
  if (countHistory(context.archive).sessions === 0) startTick();
  while (mayGoOn()) {
    if (await sessions.readNews()) [lastActivity, isBehind] = [Date.now(), true];
    const now = Date.now();
    const isOpen = hasOpenSlot(context.archive);
    const isQuiet = !isOpen && Math.abs(now - lastActivity) > LINGER;
    const mayTick = isQuiet || isTickDue(context, lastTick);
    if (!running && isBehind && mayTick) startTick();
    else if (!running && isQuiet && !sessions.isMidTurn()) break;
    await sleep(LOOK_EVERY);
  }
  await running;
  context.archive.close();
}

/** Stop does not fire after Esc, and can fire early, so a session stays watched once a hook has named it. */
function followSessions(context: Context): { readNews(): Promise<boolean>; isMidTurn(): boolean } {
  const followed = new Set<string>();
  let seen = "";
  return {
    isMidTurn: () =>
      [...followed]
        .flatMap((path) => findNoticedTranscripts(path).slice(0, 1))
        .some(({ session }) => {
          const last = findLastEvent(context.archive, findSession(context.archive, session)?.id ?? 0);
          const awaitsMore = last?.kind === "prompt" || (last?.kind === "tool" && last.outcome === null);
          return awaitsMore && Math.abs(Date.now() - last.time) < LONGEST_SILENCE;
        }),
    async readNews() {
      const notices = readNotices();
      for (const notice of notices) {
        recordSessionProvider(notice);
        followed.add(notice.transcript);
        notice.discard();
      }
      const transcripts = [...followed].flatMap(findNoticedTranscripts);
      const stamps = transcripts.map(({ path }) => stampOf(path)).join();
      if (stamps === seen) return notices.length > 0;
      seen = stamps;
      await ingestAndLog({ ...context, config: loadConfig() }, transcripts);
      return true;
    },
  };
}
