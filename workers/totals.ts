import { cacheThreadTotals } from "../lib/sessions/effort.ts";
import { cacheDayTotals } from "../lib/sessions/totals.ts";
import { UsageError } from "../lib/system/errors.ts";
import type { Context } from "./context.ts";

/** Caches the time and cost of finished days and of threads, so that no reader has to add up all history. */
export async function cacheTotals({ archive }: Context): Promise<void> {
  try {
    const days = archive.write(() => {
      cacheThreadTotals(archive);
      return cacheDayTotals(archive);
    });
    // This asks git, which is too slow for every sync.
    if (days > 0) (await import("../lib/insight/cost/work-totals.ts")).cacheDayWork(archive);
  } catch (error) {
    // Wrong prices in config.json must not stop the log. Every command that shows a cost reports them.
    if (!(error instanceof UsageError)) throw error;
  }
}
