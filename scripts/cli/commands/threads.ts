import type { Command } from "commander";
import { openForReading } from "../../../lib/archive/archive.ts";
import { getSession } from "../../../lib/archive/sessions.ts";
import { listThreads, type Thread } from "../../../lib/archive/threads.ts";
import { readScope } from "../../../lib/operations/filters.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { overlaps } from "../../../lib/system/time.ts";
import { requireThread } from "../../../lib/threads/names.ts";
import { mergeThreads, renameThread, splitThread } from "../../../lib/threads/rearrange.ts";
import type { ThreadStore } from "../../../lib/threads/thread-store.ts";
import {
  listThreadEntries,
  readThreadFile,
  type ThreadLine,
  threadFilePath,
} from "../../../lib/timeline/thread-file.ts";
import { log } from "../../../workers/log/log.ts";
import { groupByEvidence, openThreadStore } from "../../../workers/threads/group-by-evidence.ts";
import { findAsker } from "../asker.ts";
import { inForeground } from "../foreground.ts";
import { addExamples, print } from "../terminal.ts";

/** The subcommands that change threads. Listing and showing them is an operation. */
export default function define(command: Command): void {
  command.usage("[name... | <command>] [options]");
  addThreadCommand(command, "rename", "give a thread a new name", 'billing "Billing v2"')
    .argument("<name...>", "its new name; the old one stays as an alias")
    .action((thread: string, name: string[]) =>
      rearrange((threadStore) => renameThread(threadStore, find(threadStore, thread).slug, requireName(name))),
    );
  addThreadCommand(command, "merge", "move a thread into another", "stripe-webhooks billing")
    .argument("<into>", "the thread that takes its entries")
    .action((thread: string, into: string) =>
      rearrange((threadStore) => merge(threadStore, find(threadStore, thread), find(threadStore, into))),
    );
  addThreadCommand(command, "split", "move some entries to a new thread", "billing Refunds --since 2027-01-10")
    .argument("<name...>", "the new thread's name")
    .option("--since <date>", "the entries from this date on")
    .option("--until <date>", "the entries up to and including this date")
    .option("--session <id>", 'the entries of this session: the start of its id, or "current"')
    .action((thread: string, name: string[], filters: Record<string, string>) =>
      split(thread, requireName(name), filters),
    );
}

function addThreadCommand(threads: Command, name: string, summary: string, example: string): Command {
  return addExamples(threads.command(name), [`threads ${name} ${example}`])
    .description(summary)
    .argument("<thread>", "its name, an old name, or some of its words");
}

async function rearrange(change: (threadStore: ThreadStore) => string): Promise<void> {
  await inForeground(async (context) => {
    await groupByEvidence(context);
    const slug = context.archive.write(() => change(openThreadStore(context)));
    await log(context);
    print(`Saved ${threadFilePath(slug)}`);
  });
}

function merge(threadStore: ThreadStore, from: Thread, into: Thread): string {
  if (from.slug === into.slug)
    throw new UsageError(`Both names mean the thread ${from.slug}. Name two different ones.`);
  mergeThreads(threadStore, [from.slug], into.slug);
  return into.slug;
}

async function split(thread: string, name: string, filters: Record<string, string>): Promise<void> {
  const scope = await readScope(filters, { ...findAsker(), archive: openForReading() });
  await rearrange((threadStore) => {
    const { slug } = find(threadStore, thread);
    const session = scope.session === undefined ? undefined : getSession(threadStore.archive, scope.session).uid;
    const isChosen = (entry: ThreadLine): boolean =>
      overlaps(entry, scope) && entry.session === (session ?? entry.session);
    const entries = listThreadEntries(readThreadFile(slug));
    if (entries.every(isChosen) || !entries.some(isChosen)) {
      throw new UsageError(`Choose some of the entries of ${slug}, but not all, with --since, --until or --session.`);
    }
    return splitThread(threadStore, slug, isChosen, name);
  });
}

function find({ archive }: ThreadStore, name: string): Thread {
  const thread = requireThread(listThreads(archive), name);
  if (!thread.isOurs)
    throw new UsageError(`ccrecall did not write ${threadFilePath(thread.slug)}. Edit that file yourself.`);
  return thread;
}

function requireName(words: string[]): string {
  const name = words.join(" ").trim();
  if (!name) throw new UsageError("The name is empty. Give the thread one.");
  return name;
}
