import { existsSync } from "node:fs";
import type { Command } from "commander";
import { SOURCES } from "../../../lib/sources/sources.ts";
import { formatClock } from "../../../lib/system/time.ts";
import { countOf } from "../../../lib/text/shorten.ts";
import { watchTranscripts } from "../../../workers/watch.ts";
import { inForeground } from "../foreground.ts";
import { addExamples } from "../terminal.ts";

export default function define(command: Command): void {
  addExamples(command, ["watch"]).action(async () => {
    const stop = new AbortController();
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
    const folders = SOURCES.flatMap((source) => source.folders()).filter(existsSync);
    console.error(`Watching ${folders.join(", ") || "for an agent's first session"}. Ctrl-C stops.`);
    const report = (events: number): void =>
      console.error(`${formatClock(Date.now())} logged ${countOf(events, "event")}`);
    await inForeground((context) => watchTranscripts(context, stop.signal, report));
  });
}
