import { homedir } from "node:os";
import type { Outline } from "../archive/overview.ts";
import type { Thread } from "../archive/threads.ts";
import type { HeadlineSource } from "../events/entry-facts.ts";
import { createHomeHider } from "../insight/share/hide-home.ts";
import { isAbsolute } from "../system/folders.ts";
import { STAND_INS } from "../timeline/entry.ts";
import type { ShownEntry } from "./entries.ts";
import type { Entry, Overview, ThreadState } from "./overview.ts";

const OWN_WORDS: HeadlineSource[] = ["user", "model", "pr", "commit"];
const WITHHELD = "Work without a summary";
const EARLIER = "Earlier work";

/**
 * The overview without what was said. Plain headlines, and the thread names, slugs and states that are made of them,
 * may quote a prompt or a reply. `threads` are those of the overview, in the same order.
 */
export function leaveOutConversations(overview: Overview, entries: ShownEntry[], threads: Thread[]): Overview {
  const slugs = new Map(threads.map(({ slug }, index) => [slug, String(index + 1)]));
  const names = new Map<string | null, string>();
  const quoting = new Set<Entry>();
  for (const { outline, entry } of entries) {
    if (mayQuote(outline)) quoting.add(entry);
    else if (!names.has(outline.thread)) names.set(outline.thread, entry.text);
  }
  // A thread may have summaries among the entries that the page lacks.
  const nameWithheld = ({ first }: ThreadState): string => (first <= (overview.briefUntil ?? "") ? EARLIER : WITHHELD);
  const shareEntry = (entry: Entry): Entry => ({
    ...entry,
    text: quoting.has(entry) ? WITHHELD : entry.text,
    thread: entry.thread && slugs.get(entry.thread),
    message: undefined,
    asked: undefined,
    concluded: undefined,
    // A path outside the repository is shortened to its last folder and name, and that folder may be the home.
    files: entry.files?.filter((path) => !path.startsWith("…") && !isAbsolute(path)),
  });
  return {
    ...overview,
    hasConversations: false,
    command: "ccrecall",
    resume: {},
    days: overview.days.map((day) => ({
      ...day,
      // Below its first line, a plain summary that the user has edited still lists headlines.
      summary: day.summary.replace(/\n.*/s, ""),
      entries: day.entries.map(shareEntry),
    })),
    threads: overview.threads.map((thread, index) => ({
      ...thread,
      slug: String(index + 1),
      name: threads[index]?.provisional ? (names.get(thread.slug) ?? nameWithheld(thread)) : thread.name,
      state: "",
    })),
  };
}

/** If the index does not know where a headline comes from, it may be a quote. So may a title: a fork's is its first prompt. */
function mayQuote({ typed, headline }: Outline): boolean {
  return !typed || !OWN_WORDS.includes(typed.source) || headline.startsWith(STAND_INS.prompt);
}

/** The sessions may come from other machines, whose home folders the sessions' `folders` show. */
export function hideHomeFolders(overview: Overview, folders: string[]): Overview {
  const hide = createHomeHider(homedir(), folders);
  return JSON.parse(JSON.stringify(overview), (_, value) => (typeof value === "string" ? hide(value) : value));
}
