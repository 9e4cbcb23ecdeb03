import { best, unique } from "../system/collections.ts";
import { termsOfText } from "../text/terms-of-text.ts";
import { STAND_INS } from "../timeline/entry.ts";
import { setsTopic } from "../turns/asks.ts";
import { isOnOwnBranch, promptsOf, splitBranch, type Work } from "./evidence.ts";

/** A branch's name of fewer words may be made up by a tool, so it counts only if the prompts use one or say less. */
const FEWEST_BRANCH_WORDS = 3;
const GREETING =
  /^(?:(?:hey|hi|claude|ok(?:ay)?|so|please|(?:can|could) you|let's|i'd like (?:to|your help with))[\s,:!]+)+/i;

/** The subjects that release tools and their users give to a change of the version number. */
const RELEASE =
  /^(?:\w+(?:\([^)]*\))?: )?(?:(?:bump(?: version)?(?: to)? |release |version )?v?\d+\.\d+\.\d+|version packages)/i;

/** What people and tools have called a piece of work. */
export interface Titles {
  source: "pull-request" | "commit" | "title" | "summary" | "branch" | "release" | "prompt" | "headline";
  /** At least one, in time order. */
  texts: string[];
}

/**
 * The first of these that the entries have: pull requests, commits, a session's title, a summary, a branch, a release,
 * what was asked. A release comes late because it follows work without saying what that was.
 */
export function findTitles(entries: Work[]): Titles {
  const facts = entries.map((entry) => entry.facts);
  const prompts = entries.flatMap(promptsOf);
  const requests = facts.flatMap(({ pullRequests }) => pullRequests.map(({ title }) => title));
  const subjects = facts.flatMap(({ commits }) => commits.map(({ subject }) => subject));
  const summary = best(
    entries.filter(({ source }) => source === "model"),
    (entry) => entry.facts.files.length + 1,
  );
  const candidates: [Titles["source"], (string | null | undefined)[]][] = [
    ["pull-request", requests.filter((title) => !RELEASE.test(title))],
    ["commit", subjects.filter((subject) => !RELEASE.test(subject))],
    ["title", [entries.find(({ source }) => source === "title")?.headline]],
    ["summary", [summary?.headline.split(/[.;](?: |$)/)[0]]],
    ["branch", [nameAfterBranch(entries)]],
    ["release", [...requests, ...subjects]],
    ["prompt", [trimAsk(prompts.find(setsTopic) ?? best(prompts, ({ length }) => length) ?? "")]],
  ];
  for (const [source, found] of candidates) {
    const texts = unique(found.flatMap((text) => text || []));
    if (texts.length > 0) return { source, texts };
  }
  return { source: "headline", texts: [entries[0]?.headline.replace(STAND_INS.prompt, "") ?? ""] };
}

/** Without its greeting, and up to the end of the first sentence that can stand alone. */
function trimAsk(prompt: string): string {
  const ask = prompt.replace(GREETING, "");
  const starts = [...ask.matchAll(/[.?!] /g)].map(({ index }) => ask.slice(0, index));
  return starts.find(setsTopic) ?? ask;
}

/** The latest branch counts, since branches are renamed once the work is understood. */
function nameAfterBranch(entries: Work[]): string | undefined {
  const last = entries.findLast(isOnOwnBranch);
  if (!last) return undefined;
  const { ticket, words } = splitBranch(last);
  const prompts = entries.flatMap(promptsOf);
  const asked = new Set(termsOfText(prompts.join(" ")));
  const isChosen = words.length >= FEWEST_BRANCH_WORDS || termsOfText(words.join(" ")).some((term) => asked.has(term));
  return ticket || isChosen || !prompts.some(setsTopic) ? [ticket ?? [], words].flat().join(" ") : undefined;
}
