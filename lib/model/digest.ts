import type { StoredEvent } from "../archive/events.ts";
import { dropWrittenText } from "../text/command-line.ts";
import { toProse } from "../text/markdown.ts";
import { listSome, oneLine, shorten } from "../text/shorten.ts";
import { isCheck } from "../turns/commands.ts";
import { findConclusions, listEditedFiles } from "../turns/turns.ts";
import { quote } from "./reply.ts";

const MAX_FILES = 10;
const SHORTEST_CUT = 70;
const NUMBER_BYTES = " [123]".length;

/** One line that the model might be shown. Lines with a lower rank are left out first. */
interface Item {
  order: number;
  rank: number;
  label: string;
  text: string;
  length: number;
  /** The message that the line shows, if a finding may cite it. */
  event?: StoredEvent;
}

export interface NumberedDigest {
  text: string;
  messages: Map<number, StoredEvent>;
}

/**
 * Describes the events for a model, in at most `maxBytes` of a JSON request: what was asked, how each turn ended, what
 * was committed and what failed, and then as many of the steps in between as fit.
 */
export function writeDigest(events: StoredEvent[], maxBytes: number): string {
  return chooseLines(events, maxBytes, 0)
    .map(([line]) => line)
    .join("\n");
}

/** Like `writeDigest`, but numbers each message that can be cited: `user [12]: …`. */
export function writeNumberedDigest(events: StoredEvent[], maxBytes: number, firstNumber: number): NumberedDigest {
  const messages = new Map<number, StoredEvent>();
  const lines = chooseLines(events, maxBytes, NUMBER_BYTES).map(([line, { event }]) => {
    if (!event) return line;
    const number = firstNumber + messages.size;
    messages.set(number, event);
    return line.replace(":", ` [${number}]:`);
  });
  return { text: lines.join("\n"), messages };
}

function chooseLines(events: StoredEvent[], maxBytes: number, numberBytes: number): [string, Item][] {
  const work = events.filter((event) => !event.aside);
  const conclusions = new Set(findConclusions(work));
  const items: Item[] = work.flatMap((event, order) =>
    describe(event, conclusions.has(event)).map((item) => ({
      ...item,
      order,
      event: isCitable(event) ? event : undefined,
    })),
  );
  const files = listEditedFiles(work);
  if (files.length > 0)
    items.push({ order: work.length, rank: 8, label: "edited", text: listSome(files, MAX_FILES), length: 300 });

  // If there are many turns, each essential line is shortened, so that all of them fit.
  const essential = items.filter(({ rank }) => rank >= 8);
  const wish = essential.reduce((bytes, item) => bytes + sizeOf(format(item, 1)), 0);
  const share = Math.min(1, (maxBytes * 0.8) / wish);
  const chosen = new Map<string, Item>();
  let room = maxBytes;
  // If they still do not fit, the middle turns are dropped first: a session opens with its goal and ends with its
  // result.
  const depthOf = (item: Item): number => {
    const index = essential.indexOf(item);
    return index < 0 ? 0 : Math.min(index, essential.length - 1 - index);
  };
  const ranked = items.map((item) => ({ ...item, depth: depthOf(item) }));
  for (const item of ranked.sort((a, b) => b.rank - a.rank || a.depth - b.depth || b.order - a.order)) {
    const line = format(item, share);
    const size = sizeOf(line) + (item.event ? numberBytes : 0);
    if (chosen.has(line) || size > room) continue;
    chosen.set(line, item);
    room -= size;
  }
  return [...chosen].sort((a, b) => a[1].order - b[1].order);
}

function isCitable({ kind, action, outcome }: StoredEvent): boolean {
  return kind === "prompt" || kind === "reply" || kind === "commit" || action === "plan" || outcome === "failed";
}

function describe(event: StoredEvent, concludes: boolean): Omit<Item, "order">[] {
  const { kind, text, action, outcome, output, subagent } = event;
  if (kind === "prompt") return [{ rank: 9, label: "user", text, length: 500 }];
  if (kind === "commit") return [{ rank: 10, label: "committed", text, length: 140 }];
  if (kind === "pull-request") return [{ rank: 8, label: "opened pull request", text, length: 140 }];
  if (concludes) return [{ rank: 9, label: "agent", text: toProse(text), length: 1100 }];
  if (kind === "reply")
    return [{ rank: subagent ? 2 : 5, label: subagent ? "subagent" : "agent", text: toProse(text), length: 220 }];
  if (kind !== "tool") return [{ rank: 4, label: kind, text, length: 100 }];
  if (action === "plan")
    return [{ rank: 7, label: outcome === "ok" ? "accepted plan" : "proposed plan", text: toProse(text), length: 500 }];
  if (event.tool?.endsWith("AskUserQuestion")) return [{ rank: 8, label: "agent asked", text, length: 250 }];
  if (action === "delegate") return [{ rank: 4, label: "delegated", text, length: 160 }];
  if (action !== "run")
    return action === "edit" ? [] : [{ rank: 1, label: event.tool ?? "tool", text: event.ref ?? text, length: 80 }];
  const command = shorten(dropWrittenText(text), 110);
  const ending = oneLine(output?.slice(-1000) ?? "")
    .slice(outcome === "failed" ? -170 : -70)
    .toWellFormed();
  if (outcome === "failed") return [{ rank: 7, label: "failed", text: `${command} → ${ending}`, length: 300 }];
  if (outcome === "declined") return [];
  return isCheck(event)
    ? [{ rank: 6, label: "ran", text: `${command} → ${ending}`, length: 200 }]
    : [{ rank: 3, label: "ran", text: command, length: 110 }];
}

function format({ label, text, length }: Item, share: number): string {
  return quote(`${label}: ${keepEnds(text, Math.max(SHORTEST_CUT, Math.floor(length * share)))}`);
}

/** Keeps both ends of a long message, because it states its subject first and its result last. */
function keepEnds(text: string, length: number): string {
  const line = oneLine(text);
  if (line.length <= length || length < 300) return shorten(line, length);
  const tail = line.slice(-Math.floor(length * 0.3)).toWellFormed();
  return `${shorten(line, Math.floor(length * 0.7))} ${tail}`;
}

function sizeOf(line: string): number {
  return Buffer.byteLength(JSON.stringify(line));
}
