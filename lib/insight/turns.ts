import type { StoredEvent } from "../archive/events.ts";
import { tally, unique } from "../system/collections.ts";
import { toProse } from "../text/markdown.ts";
import { oneLine, shorten } from "../text/shorten.ts";

/** Openers that say how the agent feels, not what it did. */
const FILLER =
  /^(?:(?:perfect|great|excellent|done|all (?:done|set|good|clean)|good|ok(?:ay)?|sure|got it|understood|alright|you['’]re (?:\w+ )?right|(?:good|great) (?:catch|point|question|call|idea))(?:[!.,:]| —)|[\s\u2600-\u27bf\ud83c-\ud83e\udc00-\udfff—–-]|\ufe0f)+/i;
/** A line's last sentence that only announces the list below it. */
const ANNOUNCEMENT = /(?:^|(?<=[.!] ))here(?:['’]s| is) (?:a|the|what)\b[^\n]{0,120}:$/i;
const EMPTY_LEAD =
  /^(?:summary(?: of changes)?|here['’]s\b.{0,60}|here (?:is|are)\b.{0,60}|(?:now,? )?let me\b.*|now I have\b.*)[:.]?$/i;

/** Commands that check work, so that their failure means the work is not done. */
const CHECK =
  /\b(?:test|tests|pytest|vitest|jest|rspec|build|compile|lint|tsc|typecheck|check|clippy|vet|make|verify|mypy|deploy|migrate)\b/g;
const LOOKS_AROUND =
  /^(?:cd [^&;]*(?:&&|;)\s*)?(?:ls|cat|grep|rg|find|which|head|tail|git|gh|test|echo|sed|rm|mkdir|wc|sleep|for|if)\b/;

/** The replies that end a turn: the agent said this and then did nothing more until the user spoke. */
export function findConclusions(events: StoredEvent[]): StoredEvent[] {
  const own = events.filter(
    ({ subagent, kind }) => !subagent && (kind === "prompt" || kind === "reply" || kind === "tool"),
  );
  return own.filter((event, index) => event.kind === "reply" && (own[index + 1]?.kind ?? "prompt") === "prompt");
}

/** The first sentences of a reply that say something, on one line. */
export function gistOf(reply: string, length: number): string {
  const lines = toProse(reply.slice(0, length * 12))
    .split("\n")
    .map((line) => line.trim().replace(FILLER, "").replace(ANNOUNCEMENT, "").trim())
    .filter((line) => line && !EMPTY_LEAD.test(line));
  const text = oneLine(lines.map((line) => (/[.:!?;。！？：]$/.test(line) ? line : `${line};`)).join(" "));
  const cut = shorten(
    text.replace(/^[a-z]+ /, (word) => word.charAt(0).toUpperCase() + word.slice(1)),
    length,
  );
  const sentences = cut.match(/^.*(?:[.!?;](?= |$)|[。！？])/)?.[0] ?? "";
  return (sentences.length > cut.length / 3 ? sentences : cut).replace(/[;:]$/, ".");
}

/** The files that were changed, the most often changed first. */
export function listEditedFiles(events: StoredEvent[]): string[] {
  const edits = events.filter(
    ({ action, outcome }) => action === "edit" && outcome !== "failed" && outcome !== "declined",
  );
  return tally(edits.flatMap(({ ref }) => ref ?? [])).map(([path]) => path);
}

/** The last check that was run, if it failed and nothing was committed after it. */
export function findOpenFailure(events: StoredEvent[]): StoredEvent | undefined {
  const last = events.findLast((event) => event.kind === "commit" || (isCheck(event) && event.outcome !== null));
  return last?.outcome === "failed" ? last : undefined;
}

export function isCheck(event: StoredEvent): boolean {
  return listChecks(event).length > 0;
}

/** What a command checks, such as "test" and "lint". */
export function listChecks(event: StoredEvent): string[] {
  const words = event.action === "run" && !looksAround(event) ? event.text.split("\n", 1)[0]?.match(CHECK) : undefined;
  return words?.map((word) => (/test|jest|rspec/.test(word) ? "test" : word)) ?? [];
}

/** Such a command fails when it finds nothing, which says nothing about the work. */
export function looksAround({ text }: Pick<StoredEvent, "text">): boolean {
  return LOOKS_AROUND.test(text);
}

/** The distinct things of one kind that the events made. */
export function listMade(events: StoredEvent[], kind: "commit" | "pull-request"): StoredEvent[] {
  const made = events.filter((event) => event.kind === kind);
  // An amended commit has a new hash and the same subject.
  const nameOf = ({ text, ref }: StoredEvent): string | null => (kind === "commit" ? text : ref);
  return unique(made.map(nameOf)).flatMap((name) => made.findLast((event) => nameOf(event) === name) ?? []);
}
