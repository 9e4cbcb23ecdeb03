import { appendFileSync } from "node:fs";
import { PRIVATE_FILE, readText, stampOf } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { type Fingerprint, formatFingerprint, maskFingerprint, parseFingerprint } from "./fingerprint.ts";

/** What the user had forgotten, so that no sync, rebuild or import brings it back. It holds ids and hashes, never text. */
interface Forgotten {
  sessions: Set<string>;
  /** Sessions that lost some of their events, from which their titles may have been made. */
  titles: Set<string>;
  /** Of events, requests and commits. */
  keys: Set<number>;
  before: number;
  texts: Fingerprint[];
}

let loaded: { stamp: string | undefined; forgotten: Forgotten } | undefined;

/** As it was when last looked at: this is asked for every text. */
export function getForgotten(): Forgotten {
  return loaded?.forgotten ?? reloadForgotten();
}

export function reloadForgotten(): Forgotten {
  const stamp = stampOf(paths.forgotten);
  if (!loaded || loaded.stamp !== stamp) loaded = { stamp, forgotten: parse(readText(paths.forgotten) ?? "") };
  return loaded.forgotten;
}

export function recordForgotten({ sessions, titles, keys, before, texts }: Forgotten): void {
  const lines = [
    ...[...sessions].map((uid) => `session ${uid}`),
    ...[...titles].map((uid) => `title ${uid}`),
    ...[...keys].map((key) => `key ${key}`),
    ...(before > 0 ? [`before ${before}`] : []),
    ...texts.map((text) => `text ${formatFingerprint(text)}`),
  ];
  appendFileSync(paths.forgotten, `\n${lines.join("\n")}\n`, { mode: PRIVATE_FILE, flush: true });
  reloadForgotten();
}

export function isForgotten(key: number, time: number): boolean {
  const { keys, before } = getForgotten();
  return time < before || keys.has(key);
}

export function maskForgotten(text: string): string {
  return getForgotten().texts.reduce(maskFingerprint, text);
}

function parse(text: string): Forgotten {
  const valuesOf = (kind: string): string[] =>
    [...text.matchAll(new RegExp(`^\uFEFF?${kind} (.+)$`, "gm"))].map(([, value = ""]) => value);
  return {
    sessions: new Set(valuesOf("session")),
    titles: new Set(valuesOf("title")),
    keys: new Set(valuesOf("key").map(Number)),
    before: Math.max(0, ...valuesOf("before").map(Number).filter(Boolean)),
    texts: valuesOf("text").map(parseFingerprint),
  };
}
