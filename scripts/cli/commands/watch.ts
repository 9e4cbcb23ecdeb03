import { existsSync } from "node:fs";
import type { Command } from "commander";
import { SOURCES } from "../../../lib/sources/sources.ts";
import { formatClock } from "../../../lib/system/time.ts";
import { countOf } from "../../../lib/text/shorten.ts";
import { ingestAndLog } from "../../../workers/tick.ts";
import { watchTranscripts } from "../../../workers/watch.ts";
import { clearProgress, inForeground } from "../foreground.ts";
import { addExamples, sayAside } from "../terminal.ts";

export default function define(command: Command): void {
  addExamples(command, ["watch"]).action(watch);
}

async function watch(): Promise<void> {
  // Work that is cut short is finished by the next run, so there is nothing to wait for.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit());
  const folders = SOURCES.flatMap((source) => source.folders()).filter(existsSync);
  sayAside(`Watching ${folders.join(", ") || "for an agent's first session"}. Ctrl-C stops.`);
  await inForeground(async (context) => {
    const { events } = await ingestAndLog(context);
    clearProgress();
    if (events > 0) reportNews(events);
    // From here on a bar would stay on the screen between rounds.
    const reporter = { ...context.reporter, progress: (): void => {} };
    await watchTranscripts({ ...context, reporter }, reportNews);
  });
}

function reportNews(events: number): void {
  sayAside(`${formatClock(Date.now())} logged ${countOf(events, "event")}`);
}
