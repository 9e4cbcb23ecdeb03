import type { Command } from "commander";
import { merge, rename, split } from "../../../commands/threads.ts";
import { openForReading } from "../../../lib/archive/archive.ts";
import { readScope } from "../../../lib/operations/filters.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { threadFilePath } from "../../../lib/timeline/thread-file.ts";
import type { Context } from "../../../workers/context.ts";
import { findAsker } from "../asker.ts";
import { inForeground } from "../foreground.ts";
import { addExamples, print } from "../terminal.ts";

/** The subcommands that change threads. Listing and showing them is an operation. */
export default function define(command: Command): void {
  command.usage("[name... | <command>] [options]");
  addThreadCommand(command, "rename", "give a thread a new name", 'billing "Billing v2"')
    .argument("<name...>", "its new name; the old one stays as an alias")
    .action((thread: string, name: string[]) => save((context) => rename(context, thread, requireName(name))));
  addThreadCommand(command, "merge", "move a thread into another", "stripe-webhooks billing")
    .argument("<into>", "the thread that takes its entries")
    .action((thread: string, into: string) => save((context) => merge(context, thread, into)));
  addThreadCommand(command, "split", "move some entries to a new thread", "billing Refunds --since 2027-01-10")
    .argument("<name...>", "the new thread's name")
    .option("--since <date>", "the entries from this date on")
    .option("--until <date>", "the entries up to and including this date")
    .option("--session <id>", 'the entries of this session: the start of its id, or "current"')
    .action(async (thread: string, name: string[], filters: Record<string, string>) => {
      const scope = await readScope(filters, { ...findAsker(), archive: openForReading() });
      await save((context) => split(context, thread, requireName(name), scope));
    });
}

function addThreadCommand(threads: Command, name: string, summary: string, example: string): Command {
  return addExamples(threads.command(name), [`threads ${name} ${example}`])
    .description(summary)
    .argument("<thread>", "its name, an old name, or some of its words");
}

async function save(change: (context: Context) => Promise<string>): Promise<void> {
  print(`Saved ${threadFilePath(await inForeground(change))}`);
}

function requireName(words: string[]): string {
  const name = words.join(" ").trim();
  if (!name) throw new UsageError("The name is empty. Give the thread one.");
  return name;
}
