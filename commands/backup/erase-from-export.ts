import { basename, join } from "node:path";
import { listClearedSince } from "../../lib/privacy/cleared-entries.ts";
import { getForgotten } from "../../lib/redact/forgotten.ts";
import { listFolder, readText } from "../../lib/system/files.ts";
import { holdsAll } from "../../lib/threads/rearrange.ts";
import { formatDayFile, parseDayFile } from "../../lib/timeline/day-file.ts";
import { maskJsonLines, maskMarkdown } from "../../lib/timeline/redact-files.ts";
import { isBare } from "../../lib/timeline/strip-day.ts";
import { listThreadFiles, parseThreadFile, threadFileName, threadFilePath } from "../../lib/timeline/thread-file.ts";
import { filterDay, filterSession, filterThread, isForgottenDay } from "./filter.ts";
import type { Target } from "./format.ts";
import { createForgottenTest, type EntryTest } from "./unwanted.ts";

/** Takes what is forgotten out of an earlier export, and nothing else: it may be the only copy of the rest. */
export function eraseFromExport({ folder, read, put }: Target): void {
  const revise = (subfolder: string, pattern: RegExp, change: (text: string, name: string) => string): void => {
    for (const name of listFolder(join(folder, subfolder)).filter((name) => pattern.test(name)))
      put(join(subfolder, name), change(read(join(subfolder, name)), name));
  };
  const isOut = createForgottenTest(folder);
  const cleared = [...listClearedSince(folder)].map((key) => key.slice(key.indexOf(" ") + 1));
  const touched = new Set([...getForgotten().sessions, ...cleared]);
  const here = listThreadFiles().map((slug) => parseThreadFile(slug, readText(threadFilePath(slug)) ?? ""));

  revise("sessions", /\.jsonl$/, (text, name) => {
    const filtered = filterSession(text);
    if (countLines(filtered) < countLines(text)) touched.add(decodeURIComponent(basename(name, ".jsonl")));
    return filtered;
  });
  revise("timeline/sessions", /\.md$/, (text, name) =>
    touched.has(decodeURIComponent(basename(name, ".md"))) ? "" : maskMarkdown(text),
  );
  revise("timeline", /^\d{4}-\d\d-\d\d.*\.md$/, (text, name) => eraseFromDay(name.slice(0, 10), text, isOut));
  revise("timeline/threads", /\.md$/, (text, name) => {
    const slug = basename(name, ".md");
    const left = filterThread(slug, text, isOut);
    if (left.slug === slug) return left.text;
    // Under a new name it would be there twice, if this machine is about to export it under another.
    const thread = parseThreadFile(left.slug, left.text);
    if (!here.some((own) => own.slug === slug || holdsAll(own, thread)))
      put(join("timeline", threadFileName(left.slug)), left.text);
    return "";
  });
  revise("tasks", /\.jsonl$/, (text) => maskJsonLines(text));
}

function eraseFromDay(date: string, text: string, isOut: EntryTest): string {
  const day = parseDayFile(date, text);
  filterDay(day, isOut);
  return isForgottenDay(day) || isBare(day) ? "" : maskMarkdown(formatDayFile(day));
}

function countLines(text: string): number {
  return text.split("\n").filter((line) => line.trim()).length;
}
