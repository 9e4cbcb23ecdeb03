import { resolve } from "node:path";
import type { Command } from "commander";
import { importFrom } from "../../../commands/backup/import.ts";
import { countOf } from "../../../lib/text/shorten.ts";
import { inForeground } from "../foreground.ts";
import { addExamples, say } from "../terminal.ts";

export default function define(command: Command): void {
  addExamples(command, ["import ~/Sync/ccrecall"])
    .argument("<dir>", "a folder that `ccrecall export` wrote to, on any of your machines")
    .action(async (dir: string) => {
      const { machines, events, notes } = await inForeground((context) => importFrom(context, resolve(dir)));
      say(`Merged the exports of ${countOf(machines, "machine")}: ${countOf(events, "new event")}.`);
      for (const note of notes) say(note);
    });
}
