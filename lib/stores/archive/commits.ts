import { isKnownHash, saveCommit } from "../../archive/commits.ts";
import { listStoredCommits } from "../../archive/export.ts";
import { commitKey } from "../../commits/describe.ts";
import { isForgotten } from "../../redact/forgotten.ts";
import { redact } from "../../redact/redact.ts";
import { parseJson } from "../../system/json.ts";
import { readJsonLines } from "../../system/json-file.ts";
import { maskJsonLines } from "../../timeline/redact-files.ts";
import { pathIn, revise } from "../root.ts";
import type { EraseRule } from "../rule.ts";
import type { Transfer } from "../store.ts";
import { adoptPlace, commitSchema, createPlaceWriter, isExcludedPlace, type PortableCommit } from "./format.ts";

/** Those that only the export has stay in it: their repository may be gone, and the archive rebuilt since. */
export function exportCommits({ archive, backup, rule }: Transfer, name: string): void {
  const describePlace = createPlaceWriter(archive);
  const stored = listStoredCommits(archive).map((commit) => ({ ...commit, place: describePlace(commit.place) }));
  revise(backup, [name], (text) => {
    const only = text.split("\n").filter((line) => !isKnownHash(archive, parseCommit(line)?.hash ?? ""));
    return { text: eraseFromCommits([...only, ...stored.map((commit) => JSON.stringify(commit))].join("\n"), rule) };
  });
}

export function importCommits({ archive, backup, rule, tell }: Transfer, name: string): void {
  for (const commit of readJsonLines(pathIn(backup, name), commitSchema)) {
    if (isKnownHash(archive, commit.hash)) continue;
    if (isOut(commit, rule)) tell("Left out, as they are forgotten or excluded", "commit");
    else saveCommit(archive, { ...commit, subject: redact(commit.subject), place: adoptPlace(archive, commit.place) });
  }
}

/** A damaged line stays. */
export function eraseFromCommits(text: string, rule: EraseRule): string {
  const lines = text.split("\n").filter((line) => line.trim());
  return lines
    .map((line) => {
      const commit = parseCommit(line);
      if (!commit) return `${maskJsonLines(line)}\n`;
      return isOut(commit, rule) ? "" : `${JSON.stringify({ ...commit, subject: redact(commit.subject) })}\n`;
    })
    .join("");
}

function parseCommit(line: string): PortableCommit | undefined {
  return commitSchema.safeParse(parseJson(line.trim())).data;
}

/** A commit is forgotten by its subject, which may have been masked before that or since. */
function isOut({ subject, time, place }: PortableCommit, rule: EraseRule): boolean {
  const keys = [subject, redact(subject)].map((each) => commitKey({ time, subject: each }));
  return keys.some((key) => isForgotten(rule, key, time)) || isExcludedPlace(rule, place);
}
