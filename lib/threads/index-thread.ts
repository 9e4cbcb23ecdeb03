import type { Archive } from "../archive/archive.ts";
import { markLinksDue } from "../archive/days.ts";
import { replaceNotes } from "../archive/notes.ts";
import { ensureSessions } from "../archive/sessions.ts";
import { listThreadDates, removeThread, saveThread } from "../archive/threads.ts";
import { redact } from "../redact/redact.ts";
import { unique } from "../system/collections.ts";
import { stampOf } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import { cleanText } from "../timeline/show.ts";
import {
  findState,
  isOurs,
  listField,
  listOwnLines,
  listThreadEntries,
  nameOf,
  type ThreadFile,
  threadFileName,
  threadFilePath,
} from "../timeline/thread-file.ts";

/** Puts what the file says in the archive, for listing and search. `pendingSummary` if the model could better its state. */
export function indexThread(archive: Archive, file: ThreadFile, pendingSummary: boolean): void {
  const { slug } = file;
  const name = redact(nameOf(file));
  const [aliases = [], projects = [], branches = [], apart = []] = ["aliases", "projects", "branches", "apart"].map(
    (key) => listField(file, key).map(redact),
  );
  const generated = findState(file);
  const ownText = cleanText(listOwnLines(file));
  const state = generated ? cleanText(generated.lines) : ownText;
  const lines = listThreadEntries(file);
  const times = [...lines.map(({ from }) => from), ...(isOurs(file) ? [] : findDates(ownText))].sort((a, b) => a - b);
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  const thread = {
    slug,
    stamp: stampOf(threadFilePath(slug)) ?? "",
    name,
    aliases,
    projects,
    branches,
    apart,
    first,
    last,
    entries: lines.length,
    state,
    owed: pendingSummary,
    isOurs: isOurs(file),
    provisional: file.fields.provisional === shortHash(nameOf(file)),
  };

  relinkDays(archive, slug);
  ensureSessions(archive, unique(lines.map(({ session }) => session)));
  saveThread(archive, thread, lines);
  relinkDays(archive, slug);
  // A state made without the model only repeats entries.
  const says = generated?.stamp?.byModel && !generated.edited ? state : "";
  const note = {
    kind: "thread",
    from: last,
    to: last + 1,
    project: projects[0] ?? null,
    branch: null,
    text: says,
    details: ownText,
    tags: [name, ...aliases, ...branches].join(", "),
  } as const;
  replaceNotes(archive, threadFileName(slug), [note]);
}

export function unindex(archive: Archive, slug: string): void {
  relinkDays(archive, slug);
  removeThread(archive, slug);
  replaceNotes(archive, threadFileName(slug), []);
}

/** The days that link to the thread, or did until now, are due to have their links written. */
function relinkDays(archive: Archive, slug: string): void {
  const dates = listThreadDates(archive, slug);
  if (dates.length > 0) markLinksDue(archive, dates);
}

/** A file that is not ours has no entries to say when its work was done. */
function findDates(text: string): number[] {
  return [...text.matchAll(/\b20\d\d-\d\d-\d\d\b/g)].map(([date]) => Date.parse(`${date}T12:00`)).filter(Boolean);
}
