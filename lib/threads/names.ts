import type { IndexedEntry } from "../archive/entries.ts";
import type { Thread } from "../archive/threads.ts";
import { best } from "../system/collections.ts";
import { UsageError } from "../system/errors.ts";
import { listSome, shorten } from "../text/shorten.ts";
import { removeAccents, splitWords } from "../text/terms.ts";
import { isOnOwnBranch, promptsOf } from "./evidence.ts";

const NAME_LENGTH = 70;
const SLUG_LENGTH = 50;
const OPENERS =
  /^(?:(?:implement the following plan|plan|\/\S+|hey|hi|claude|ok(?:ay)?|so|please|(?:can|could) you|let's|i'd like (?:to|your help with))[\s,:!]+)+/i;

/** Without the model, a name is taken from what people and tools have already called the work. */
export function proposeName(entries: IndexedEntry[]): string {
  const request = entries.flatMap(({ facts }) => facts.pullRequests).find(({ title }) => title)?.title;
  const commit = entries.flatMap(({ facts }) => facts.commits)[0]?.subject;
  const branch = entries.find(isOnOwnBranch)?.branch?.replace(/^.*\//, "").replace(/[-_]+/g, " ");
  const [first] = entries;
  // A session's title or first commit names only the beginning of longer work.
  const spansSessions = entries.some(({ session }) => session !== first?.session);
  const prompt = best(entries.slice(0, 2).flatMap(promptsOf), (text) => Math.min(text.length, NAME_LENGTH));
  const name =
    request ??
    (spansSessions && branch?.includes(" ") ? branch : undefined) ??
    first?.title ??
    commit ??
    branch ??
    prompt?.replace(OPENERS, "").split(/[.:?!] /)[0] ??
    first?.headline ??
    "";
  const bare = name.trim().replace(/^\w+(?:\([^)]*\))?!?: /, "");
  return shorten(bare.charAt(0).toUpperCase() + bare.slice(1), NAME_LENGTH) || "Untitled";
}

/** Only letters, digits and hyphens, so that no name can choose a path. */
export function toSlug(name: string): string {
  const words = splitWords(removeAccents(name).toLowerCase().replaceAll("_", " ")).map((word) =>
    word.slice(0, SLUG_LENGTH),
  );
  return words
    .reduce(
      (slug, word) => (slug.length + word.length < SLUG_LENGTH ? `${slug}-${word}` : slug.padEnd(SLUG_LENGTH)),
      words.shift() ?? "thread",
    )
    .trim();
}

export function goesBy({ slug, name, aliases }: Thread, wanted: string): boolean {
  return slug === wanted || [slug, name, ...aliases].some((each) => toSlug(each) === toSlug(wanted));
}

/** By slug, name or old name; else by some of its words. */
export function requireThread(threads: Thread[], wanted: string): Thread {
  const words = toSlug(wanted).split("-");
  const tests = [
    (thread: Thread) => thread.slug === wanted,
    (thread: Thread) => goesBy(thread, wanted),
    ({ slug, name, aliases }: Thread) =>
      [slug, name, ...aliases].some((each) => words.every((word) => toSlug(each).includes(word))),
  ];
  const [found, ...others] = tests.map((test) => threads.filter(test)).find((matches) => matches.length > 0) ?? [];
  if (!found) throw new UsageError(`No thread is called "${wanted}". \`ccrecall threads\` lists them.`);
  if (others.length > 0)
    throw new UsageError(
      `"${wanted}" fits several threads: ${listSome(
        [found, ...others].map(({ slug }) => slug),
        8,
      )}.`,
    );
  return found;
}
