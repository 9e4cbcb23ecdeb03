import type { Scope } from "../lib/archive/scope.ts";
import { getSession } from "../lib/archive/sessions.ts";
import { listThreads, type Thread } from "../lib/archive/threads.ts";
import { UsageError } from "../lib/system/errors.ts";
import { overlaps } from "../lib/system/time.ts";
import { requireThread } from "../lib/threads/names.ts";
import { mergeThreads, renameThread, splitThread } from "../lib/threads/rearrange.ts";
import type { ThreadStore } from "../lib/threads/thread-store.ts";
import { listThreadEntries, readThreadFile, type ThreadLine, threadFilePath } from "../lib/timeline/thread-file.ts";
import type { Context } from "../workers/context.ts";
import { log } from "../workers/log/log.ts";
import { groupByEvidence, openThreadStore } from "../workers/threads/group-by-evidence.ts";

// The user's changes to threads. Each returns the slug of the thread to look at afterwards.

export function rename(context: Context, thread: string, name: string): Promise<string> {
  return rearrange(context, (store) => renameThread(store, find(store, thread).slug, name));
}

export function merge(context: Context, thread: string, into: string): Promise<string> {
  return rearrange(context, (store) => {
    const [from, to] = [find(store, thread).slug, find(store, into).slug];
    if (from === to) throw new UsageError(`Both names mean the thread ${from}. Name two different ones.`);
    mergeThreads(store, [from], to);
    return to;
  });
}

export function split(context: Context, thread: string, name: string, scope: Scope): Promise<string> {
  return rearrange(context, (store) => {
    const { slug } = find(store, thread);
    const session = scope.session === undefined ? undefined : getSession(store.archive, scope.session).uid;
    const isChosen = (entry: ThreadLine): boolean =>
      overlaps(entry, scope) && entry.session === (session ?? entry.session);
    const entries = listThreadEntries(readThreadFile(slug));
    if (entries.every(isChosen) || !entries.some(isChosen)) {
      throw new UsageError(`Choose some of the entries of ${slug}, but not all, with --since, --until or --session.`);
    }
    return splitThread(store, slug, isChosen, name);
  });
}

async function rearrange(context: Context, change: (store: ThreadStore) => string): Promise<string> {
  await groupByEvidence(context);
  const slug = context.archive.write(() => change(openThreadStore(context)));
  await log(context);
  return slug;
}

function find({ archive }: ThreadStore, name: string): Thread {
  const thread = requireThread(listThreads(archive), name);
  if (!thread.isOurs)
    throw new UsageError(`ccrecall did not write ${threadFilePath(thread.slug)}. Edit that file yourself.`);
  return thread;
}
