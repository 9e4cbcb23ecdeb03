import type { Thread } from "../archive/threads.ts";
import { UsageError } from "../system/errors.ts";
import { removeAccents } from "../text/letters.ts";
import { listSome, shorten } from "../text/shorten.ts";
import { splitWords } from "../text/terms.ts";
import type { Work } from "./evidence.ts";
import { findTitles } from "./titles.ts";

const NAME_LENGTH = 70;
const SLUG_LENGTH = 50;

/** Without the model, a name is taken from what people and tools have already called the work. */
export function proposeName(entries: Work[]): string {
  const [title = ""] = findTitles(entries).texts;
  // The type of a conventional commit, such as `fix(tax):`, is no part of a name.
  const bare = title.trim().replace(/^\w+(?:\([^)]*\))?!?: /, "");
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

export function goesBy({ slug, name, aliases }: Pick<Thread, "slug" | "name" | "aliases">, wanted: string): boolean {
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
