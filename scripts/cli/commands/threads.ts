import type { Command } from "commander";
import { openForReading } from "../../../lib/archive/archive.ts";
import { getSession } from "../../../lib/archive/sessions.ts";
import { listThreads, type Thread } from "../../../lib/archive/threads.ts";
import { readScope } from "../../../lib/operations/filters.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { overlaps } from "../../../lib/system/time.ts";
import { requireThread } from "../../../lib/threads/names.ts";
import { mergeThreads, renameThread, splitThread } from "../../../lib/threads/rearrange.ts";
import type { Shelf } from "../../../lib/threads/shelf.ts";
import {
  listThreadEntries,
  readThreadFile,
  type ThreadEntry,
  threadFilePath,
} from "../../../lib/timeline/thread-file.ts";
import { log } from "../../../workers/log/log.ts";
import { openShelf, stitch } from "../../../workers/threads/stitch.ts";
import { inForeground } from "../foreground.ts";
import { print } from "../terminal.ts";

/** The subcommands that change threads. Listing and showing them is an operation. */
export default function define(command: Command): void {
  command
    .command("rename <thread> <name...>")
    .description("give a thread a new name; the old one stays as an alias")
    .action((thread: string, name: string[]) =>
      rearrange((shelf) => renameThread(shelf, find(shelf, thread).slug, requireName(name))),
    );
  command
    .command("merge <thread> <into>")
    .description("move a thread into another")
    .action((thread: string, into: string) =>
      rearrange((shelf) => merge(shelf, find(shelf, thread), find(shelf, into))),
    );
  command
    .command("split <thread> <name...>")
    .description("move the entries that --since, --until or --session choose to a new thread")
    .action((thread: string, name: string[]) => split(thread, requireName(name), command.opts()));
}

async function rearrange(change: (shelf: Shelf) => string): Promise<void> {
  await inForeground(async (context) => {
    await stitch(context);
    const slug = context.archive.write(() => change(openShelf(context)));
    await log(context);
    print(`Saved ${threadFilePath(slug)}`);
  });
}

function merge(shelf: Shelf, from: Thread, into: Thread): string {
  if (from.slug === into.slug) throw new UsageError(`Both names mean the thread ${from.slug}.`);
  mergeThreads(shelf, from.slug, into.slug);
  return into.slug;
}

async function split(thread: string, name: string, filters: Record<string, string>): Promise<void> {
  const scope = await readScope(filters, { archive: openForReading(), cwd: process.cwd() });
  await rearrange((shelf) => {
    const { slug } = find(shelf, thread);
    const session = scope.session === undefined ? undefined : getSession(shelf.archive, scope.session).uid;
    const isChosen = (entry: ThreadEntry): boolean =>
      overlaps(entry, scope) && entry.session === (session ?? entry.session);
    const entries = listThreadEntries(readThreadFile(slug));
    if (entries.every(isChosen) || !entries.some(isChosen)) {
      throw new UsageError(`Choose some of the entries of ${slug}, but not all, with --since, --until or --session.`);
    }
    return splitThread(shelf, slug, isChosen, name);
  });
}

function find({ archive }: Shelf, name: string): Thread {
  const thread = requireThread(listThreads(archive), name);
  if (!thread.isOurs)
    throw new UsageError(`ccrecall did not write ${threadFilePath(thread.slug)}. Edit that file yourself.`);
  return thread;
}

function requireName(words: string[]): string {
  const name = words.join(" ").trim();
  if (!name) throw new UsageError("The name is empty.");
  return name;
}
