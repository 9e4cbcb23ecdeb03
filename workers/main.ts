import { existsSync } from "node:fs";
import { recordError } from "../lib/system/error-log.ts";
import { readNotices } from "../lib/system/inbox.ts";
import { paths } from "../lib/system/paths.ts";
import { becomeWorker } from "./lock.ts";

work().catch((error) => {
  recordError("worker", error);
  process.exit(1);
});

// A hook posts its notice and then looks for a worker; a worker lets go and then looks for notices. So none is missed.
async function work(): Promise<void> {
  let wasOusted: boolean;
  do {
    const workerLock = await becomeWorker();
    if (!workerLock) return;
    try {
      const { followNotices } = await import("./follow-notices.ts");
      await followNotices(() => workerLock.isHeld() && existsSync(paths.data));
      // Whoever took over during our sleep may have given up, on a write lock that we held.
      wasOusted = !workerLock.isHeld();
    } finally {
      await workerLock.release();
    }
  } while (wasOusted || readNotices().length > 0);
}
