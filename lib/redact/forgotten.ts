import { readJournal } from "../journal/read.ts";
import { stampOf } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { type Fingerprint, maskFingerprint } from "./fingerprint.ts";

/** What the user had forgotten, so that no sync, rebuild or import brings it back: the journal's `forget` records together. */
interface Forgotten {
  sessions: Set<string>;
  titles: Set<string>;
  keys: Set<number>;
  before: number;
}

// Each part is read when it is first asked for, since a hook needs only the texts.
let loaded: { stamp?: string; forgotten?: Forgotten; texts?: Fingerprint[] } = {};

/** As it was when last looked at: this is asked for every event. */
export function getForgotten(): Forgotten {
  loaded.forgotten ??= readForgotten();
  return loaded.forgotten;
}

export function getForgottenTexts(): Fingerprint[] {
  loaded.texts ??= readJournal("forget-text").map(({ fingerprint }) => fingerprint);
  return loaded.texts;
}

export function reloadForgotten(): void {
  const stamp = stampOf(paths.journal);
  if (loaded.stamp !== stamp) loaded = { stamp };
}

export function isForgotten(key: number, time: number): boolean {
  const { keys, before } = getForgotten();
  return time < before || keys.has(key);
}

export function maskForgotten(text: string): string {
  return getForgottenTexts().reduce(maskFingerprint, text);
}

function readForgotten(): Forgotten {
  const records = readJournal("forget");
  return {
    sessions: new Set(records.flatMap(({ sessions }) => sessions)),
    titles: new Set(records.flatMap(({ titles }) => titles)),
    keys: new Set(records.flatMap(({ keys }) => keys)),
    before: Math.max(0, ...records.map(({ before }) => before)),
  };
}
