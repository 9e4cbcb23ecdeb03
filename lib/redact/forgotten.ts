import { datedKey } from "../events/keys.ts";
import { readJournal } from "../journal/read.ts";
import type { Erasure } from "../journal/records.ts";
import { stampOf } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { type Fingerprint, maskFingerprint } from "./fingerprint.ts";

/** All the records of `forget`, merged. lib/journal/records.ts says what the fields mean. */
export interface Forgotten {
  sessions: Set<string>;
  touched: Set<string>;
  titles: Set<string>;
  keys: Set<number>;
  entries: Set<string>;
  notes: Set<string>;
  days: Set<string>;
  folders: Set<number>;
  before: number;
  cutoffs: Map<string, number>;
}

// Each part is read when it is first asked for, since a hook needs only the texts.
let loaded: { stamp?: string; forgotten?: Forgotten; texts?: Fingerprint[] } = {};

/**
 * Everything that no sync, rebuild or import may bring back. It is cached until `reloadForgotten`, because it is needed
 * for every event.
 */
export function getForgotten(): Forgotten {
  loaded.forgotten ??= gatherErasures(readJournal("forget"));
  return loaded.forgotten;
}

export function reloadForgotten(): void {
  const stamp = stampOf(paths.journal);
  if (loaded.stamp !== stamp) loaded = { stamp };
}

export function maskForgotten(text: string): string {
  loaded.texts ??= readJournal("forget-text").flatMap(({ texts = [] }) => texts);
  return loaded.texts.reduce(maskFingerprint, text);
}

/** Whether an event or a request is forgotten or, if no session is given, a commit. */
export function isForgotten(forgotten: Forgotten, key: number, time: number, session = ""): boolean {
  return time < cutoffOf(forgotten, session) || forgotten.keys.has(key) || forgotten.keys.has(datedKey(key, time));
}

/** The time before which all of the session is forgotten. */
export function cutoffOf({ before, cutoffs }: Forgotten, session: string): number {
  return Math.max(before, cutoffs.get(session) ?? 0);
}

export function gatherErasures(erasures: Erasure[]): Forgotten {
  const gather = <Item>(pick: (erasure: Erasure) => Item[] | undefined): Set<Item> =>
    new Set(erasures.flatMap((erasure) => pick(erasure) ?? []));
  const cutoffs = erasures.flatMap(({ cutoff, titles = [] }) =>
    cutoff ? titles.map((session): [string, number] => [session, cutoff]) : [],
  );
  return {
    sessions: gather(({ sessions }) => sessions),
    touched: gather(({ touched }) => touched),
    titles: gather(({ titles }) => titles),
    keys: gather(({ keys }) => keys),
    entries: gather(({ entries }) => entries),
    notes: gather(({ notes }) => notes),
    days: gather(({ days }) => days),
    folders: gather(({ folders }) => folders),
    before: erasures.reduce((latest, { before = 0 }) => Math.max(latest, before), 0),
    cutoffs: new Map(cutoffs.sort(([, a], [, b]) => a - b)),
  };
}
