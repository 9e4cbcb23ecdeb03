import { basename, join } from "node:path";
import { commitKey } from "../../lib/commits/describe.ts";
import { listClearedSince } from "../../lib/privacy/cleared-entries.ts";
import { getForgotten, isForgotten } from "../../lib/privacy/forgotten.ts";
import { redact } from "../../lib/redact/redact.ts";
import { maskJsonLines, maskMarkdown } from "../../lib/redact/redact-files.ts";
import { parseJson } from "../../lib/sources/json.ts";
import { listFolder, readText } from "../../lib/system/files.ts";
import { toSlug } from "../../lib/threads/names.ts";
import { formatDayFile, parseDayFile } from "../../lib/timeline/day-file.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
import { linesOf } from "../../lib/timeline/sections.ts";
import {
  findState,
  listThreadEntries,
  listThreadFiles,
  parseThreadFile,
  removeBlocks,
  threadFileName,
  threadFilePath,
} from "../../lib/timeline/thread-file.ts";
import { periodOfDay } from "../../lib/timeline/zone.ts";
import { commitSchema, type Put } from "./format.ts";
import { siftDay, siftSession } from "./sift.ts";
import { createForgottenTest, type EntryTest } from "./unwanted.ts";

/** Takes what is forgotten out of an earlier export, and nothing else: it may be the only copy of the rest. */
export function withdrawForgotten(folder: string, put: Put): void {
  const revise = (subfolder: string, pattern: RegExp, change: (text: string, name: string) => string): void => {
    for (const name of listFolder(join(folder, subfolder)).filter((name) => pattern.test(name)))
      put(join(subfolder, name), change(readText(join(folder, subfolder, name)) ?? "", name));
  };
  const isOut = createForgottenTest(folder);
  const cleared = [...listClearedSince(join(folder, "forgotten.txt"))].map((key) => key.slice(key.indexOf(" ") + 1));
  const touched = new Set([...getForgotten().sessions, ...cleared]);
  const threaded = listThreadedHere();

  revise("sessions", /\.jsonl$/, (text, name) => {
    const sifted = siftSession(text);
    if (sifted !== text) touched.add(decodeURIComponent(basename(name, ".jsonl")));
    return maskJsonLines(sifted);
  });
  revise("timeline/sessions", /\.md$/, (text, name) =>
    touched.has(decodeURIComponent(basename(name, ".md"))) ? "" : maskMarkdown(text),
  );
  revise("timeline", /^\d{4}-\d\d-\d\d.*\.md$/, (text, name) => withdrawFromDay(name.slice(0, 10), text, isOut));
  revise("timeline/threads", /\.md$/, (text, name) => {
    const slug = basename(name, ".md");
    const left = withdrawFromThread(slug, text, isOut, threaded);
    if (redact(slug) === slug) return left;
    if (left) put(join("timeline", threadFileName(toSlug(redact(slug)))), left);
    return "";
  });
  revise("tasks", /\.jsonl$/, (text) => maskJsonLines(text));
  revise("", /^commits\.jsonl$/, (text) => maskJsonLines(text.replace(/^.+\r?\n?/gm, keepCommit)));
}

function withdrawFromDay(date: string, text: string, isOut: EntryTest): string {
  const day = parseDayFile(date, text);
  if (periodOfDay(day.zone, date).to <= getForgotten().before) return "";
  siftDay(day, isOut);
  const isBare = !day.sections.flatMap(linesOf).some((line) => line.trim() && !line.startsWith("# "));
  return isBare ? "" : maskMarkdown(formatDayFile(day));
}

/** A thread's name may tell of what is forgotten, so it goes if its other entries have found another thread. */
function withdrawFromThread(slug: string, text: string, isOut: EntryTest, threaded: Set<string>): string {
  const thread = parseThreadFile(slug, text);
  const entries = listThreadEntries(thread);
  const gone = entries.filter(isOut);
  if (gone.length === 0) return maskMarkdown(text);
  if (entries.every((entry) => isOut(entry) || threaded.has(entryKey(entry.session, entry.from)))) return "";
  removeBlocks(
    thread,
    gone.map(({ block }) => block),
  );
  const state = findState(thread);
  if (state?.stamp) state.section.blocks.splice(0, state.length, { lines: [""] });
  return maskMarkdown(thread.front + thread.sections.flatMap(linesOf).join("\n"));
}

function listThreadedHere(): Set<string> {
  const entries = listThreadFiles().flatMap((slug) =>
    listThreadEntries(parseThreadFile(slug, readText(threadFilePath(slug)) ?? "")),
  );
  return new Set(entries.map(({ session, from }) => entryKey(session, from)));
}

function keepCommit(line: string): string {
  const commit = commitSchema.safeParse(parseJson(line)).data;
  return commit && isForgotten(commitKey(commit), commit.time) ? "" : line;
}
