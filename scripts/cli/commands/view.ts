import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { FILTERS, readScope } from "../../../lib/operations/filters.ts";
import { openArchiveFrom } from "../../../lib/privacy/open-from.ts";
import { messageOf, UsageError } from "../../../lib/system/errors.ts";
import { paths } from "../../../lib/system/paths.ts";
import { replaceFile } from "../../../lib/system/replace-file.ts";
import { fillPage } from "../../../lib/view/fill-page.ts";
import { gatherOverview } from "../../../lib/view/gather.ts";
import { findAsker } from "../asker.ts";
import { addOptions } from "../from-operation.ts";
import { addExamples, print, sayAside } from "../terminal.ts";

type Options = { out?: string; open: boolean; conversations: boolean } & Partial<Record<keyof typeof FILTERS, string>>;

export default function define(command: Command): void {
  addExamples(addOptions(command, FILTERS), ["view", 'view --project acme-api --since "last month" --out acme.html'])
    .option("--out <file>", "write the page here")
    .option("--no-conversations", "leave out prompts, replies and your folders, for a page to share")
    .option("--no-open", "only write it")
    .action(async ({ out = paths.view, open, conversations, ...filters }: Options) => {
      const path = resolve(out);
      if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
        throw new UsageError(`${path} is not a file. Give --out a file's name, such as work.html.`);
      }
      const archive = openArchiveFrom(process.cwd());
      const scope = await readScope(filters, { ...findAsker(), archive });
      const typed = Object.entries(filters).map(([name, value]) => `${name} ${value}`);
      const overview = await gatherOverview(archive, scope, typed.join(", "), conversations);
      // The page can be made again, so there is no need to wait for the disk.
      replaceFile(path, fillPage(overview), undefined, { flush: false });
      print(path);
      if (overview.briefUntil) {
        sayAside(
          `To keep the page quick, days up to ${overview.briefUntil} show their time and cost, but no entries or commits. For those, add --until ${overview.briefUntil}, or --since with any date.`,
        );
      }
      if (open) await openInBrowser(path);
    });
}

async function openInBrowser(path: string): Promise<void> {
  const { default: open } = await import("open");
  await open(path).catch((error) => sayAside(`Could not open the file (${messageOf(error)}). Open it in a browser.`));
}
