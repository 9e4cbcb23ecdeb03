import { resolve } from "node:path";
import type { Command } from "commander";
import { exportTo } from "../../../commands/backup/export.ts";
import { exportObsidian } from "../../../commands/obsidian/obsidian.ts";
import { countOf } from "../../../lib/text/shorten.ts";
import { ingestAndLog, linkCommitsAndThreads } from "../../../workers/tick.ts";
import { inForeground } from "../foreground.ts";
import { addExamples, say } from "../terminal.ts";

export default function define(command: Command): void {
  addExamples(command, ["export ~/Sync/ccrecall", "export --obsidian ~/Vault/Sessions"])
    .argument("<dir>", "where to write; only what is new is added")
    .option("--obsidian", "write one linked note for each session instead")
    .action(async (dir: string, { obsidian }: { obsidian?: boolean }) => {
      const { root, notes } = await inForeground(async (context) => {
        await ingestAndLog(context);
        await linkCommitsAndThreads(context);
        return obsidian
          ? { root: exportObsidian(context.archive, resolve(dir)), notes: [] }
          : exportTo(context, resolve(dir));
      });
      const { folder, changes } = root;
      const written = new Set(changes.map(({ path }) => path)).size;
      say(written > 0 ? `Wrote ${countOf(written, "file")} in ${folder}.` : `${folder} is up to date.`);
      for (const note of notes) say(note);
    });
}
