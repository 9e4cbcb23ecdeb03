import type { Archive } from "../lib/archive/archive.ts";
import { findLastEvent } from "../lib/archive/events.ts";
import { findSession } from "../lib/archive/sessions.ts";
import { findNoticedTranscripts } from "../lib/sources/sources.ts";
import { stampOf } from "../lib/system/files.ts";
import { readNotices } from "../lib/system/inbox.ts";
import { MINUTE } from "../lib/system/time.ts";
import { UNATTENDED } from "./context.ts";
import { runWorkerLoop } from "./loop.ts";
import { recordSessionProvider } from "./tick.ts";

/** How long a turn that has not ended is waited for. */
const LONGEST_SILENCE = 3 * MINUTE;

/** The worker's feed. Stop does not fire after Esc, and can fire early, so a session stays watched once a hook has named it. */
export function followNotices(mayGoOn: () => boolean): Promise<void> {
  const followed = new Set<string>();
  let seen = "";
  return runWorkerLoop("background", UNATTENDED, {
    takeNews() {
      const notices = readNotices();
      for (const notice of notices) {
        recordSessionProvider(notice);
        followed.add(notice.transcript);
        notice.discard();
      }
      const transcripts = [...followed].flatMap(findNoticedTranscripts);
      const before = seen;
      seen = transcripts.map(({ path }) => stampOf(path)).join();
      return seen !== before || notices.length > 0 ? transcripts : undefined;
    },
    shouldEnd: (archive, isIdle) => !mayGoOn() || (isIdle && ![...followed].some((path) => isMidTurn(archive, path))),
  });
}

function isMidTurn(archive: Archive, path: string): boolean {
  const [main] = findNoticedTranscripts(path);
  const last = main && findLastEvent(archive, findSession(archive, main.session)?.id ?? 0);
  const awaitsMore = last?.kind === "prompt" || (last?.kind === "tool" && last.outcome === null);
  return awaitsMore && Math.abs(Date.now() - last.time) < LONGEST_SILENCE;
}
