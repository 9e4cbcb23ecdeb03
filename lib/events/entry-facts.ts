import type { Period } from "../system/time.ts";
import { findMatches } from "../text/find-matches.ts";
import { codeSpan, escapeInline } from "../text/markdown.ts";
import { listSome } from "../text/shorten.ts";
import { FINDING_LINES } from "./findings.ts";

const MAX_PROMPTS = 4;
const MAX_FILES = 5;

/** What an entry of the log says. It has this shape in a draft, in a day file and in the archive's index. */
export interface EntryContent {
  project: string | null;
  branch: string | null;
  headline: string;
  source: HeadlineSource;
  facts: Facts;
  /** The period of the slots that share one summary with this one. The entry that the model wrote covers them all. */
  span?: Period;
}

/**
 * The sources of a headline, the best first. The last two are placeholders for a slot that ran in the `background`, or
 * that only did a `recall` of earlier work.
 */
export const HEADLINE_SOURCES = [
  "user",
  "model",
  "pr",
  "commit",
  "title",
  "prompt",
  "reply",
  "background",
  "recall",
] as const;
export type HeadlineSource = (typeof HEADLINE_SOURCES)[number];

/** One kind of line under a headline. It begins with its label and a colon, except that prompts have no label. */
interface LineKind<Item> {
  label: string;
  /** The markdown of each line, after the label. */
  write(items: Item[]): string[];
  /** Parses the text after the label. If that yields nothing, the line is the user's own. */
  read(text: string): Item[];
}

/** In the order in which they are written. A new kind of line needs only a row here. */
export const LINE_KINDS = {
  prompts: {
    label: "",
    write(prompts: { clock: string; text: string }[]) {
      const lines = prompts.map(({ clock, text }) => `${codeSpan(clock)} ${escapeInline(text)}`);
      if (lines.length <= MAX_PROMPTS + 1) return lines;
      // The latest prompt always shows, so that the file follows the conversation.
      return [...lines.slice(0, MAX_PROMPTS - 1), `… +${lines.length - MAX_PROMPTS} more`, ...lines.slice(-1)];
    },
    read: (line: string) => findAll(line, /^`(\d\d:\d\d)`\s*(.*)/g).map(([clock, text]) => ({ clock, text })),
  },
  lastReply: {
    label: "last reply",
    write: (replies: string[]) => replies.map(escapeInline),
    read: (line: string) => (line ? [line] : []),
  },
  files: {
    label: "files",
    write: (paths: string[]) => [listSome(paths.map(codeSpan), MAX_FILES)],
    read: (line: string) => findAll(line, /`([^`]+)`/g).map(([path]) => path),
  },
  commits: {
    label: "commit",
    write: (commits: { hash: string; subject: string }[]) =>
      commits.map(({ hash, subject }) => `${codeSpan(hash)} ${escapeInline(subject)}`),
    read: (line: string) =>
      findAll(line, /^(`[^`]*`|[\da-f]{7,40}\b)\s*(.*)/g).map(([hash, subject]) => ({ hash: unquote(hash), subject })),
  },
  pullRequests: {
    label: "pull request",
    write: (requests: { url: string; title: string }[]) =>
      requests.map(({ url, title }) => escapeInline(`${url} ${title}`)),
    read: (line: string) => findAll(line, /^(\S*[/#[(]\S*)\s*(.*)/g).map(([url, title]) => ({ url, title })),
  },
  failing: {
    label: "failing",
    write: (commands: string[]) => commands.map(codeSpan),
    read: (line: string) => findAll(line, /^`([^`]*)`/g).map(([command]) => command),
  },
  ...FINDING_LINES,
  tags: {
    label: "tags",
    write: (tags: string[]) => [escapeInline(tags.map((tag) => tag.replaceAll(",", " ")).join(", "))],
    read: (line: string) => line.split(",").flatMap((tag) => tag.trim() || []),
  },
} satisfies Record<string, LineKind<unknown>>;

export type FactKind = keyof typeof LINE_KINDS;
export const FACT_KINDS = Object.keys(LINE_KINDS) as FactKind[];

/** The lines under a headline, by kind. `own` holds the lines that the user added. */
export type Facts = { [Kind in FactKind]: ReturnType<(typeof LINE_KINDS)[Kind]["read"]> } & { own: string[] };

const NONE: readonly never[] = Object.freeze([]);
const NO_FACTS = Object.fromEntries([...FACT_KINDS, "own"].map((kind) => [kind, NONE]));

/** The kinds that are not given share one frozen empty list, so replace a list instead of adding to it. */
export function createFacts(given?: Partial<Facts>): Facts {
  return Object.assign({ ...NO_FACTS }, given) as Facts;
}

export function formatFacts(facts: Facts): string[] {
  return FACT_KINDS.filter((kind) => facts[kind].length > 0).flatMap((kind) => {
    const { label, write }: LineKind<unknown> = LINE_KINDS[kind];
    return write(facts[kind]).map((line) => (label ? `${label}: ${line}` : line));
  });
}

export function tellsWhatWasDone({ source }: EntryContent): boolean {
  return source !== "prompt" && source !== "background" && source !== "recall";
}

/** The first two groups of each match. */
function findAll(line: string, pattern: RegExp): [string, string][] {
  return findMatches(line, pattern).map(([, first = "", second = ""]) => [first, second]);
}

function unquote(code: string): string {
  return code.replaceAll("`", "");
}
