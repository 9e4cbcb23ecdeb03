import { basename } from "node:path";
import { unique } from "../system/collections.ts";
import { paths } from "../system/paths.ts";
import { DRAFT } from "../system/replace-file.ts";
import { maskJsonLines } from "../timeline/redact-files.ts";
import { listIn, type Root, readIn, removeIn, revise } from "./root.ts";
import type { Store, Transfer } from "./store.ts";

export const taskStore: Store = {
  files: () => [basename(paths.tasks)],
  erase(root, { maskStored }) {
    if (maskStored) revise(root, listTaskFiles(root), (text) => ({ text: maskJsonLines(text, maskStored) }));
  },
  exportTo: (transfer) => mergeTasks(transfer, transfer.live, transfer.backup),
  importFrom: (transfer) => mergeTasks(transfer, transfer.backup, transfer.live),
};

/** The questions of `eval --harvest`. */
export const questionStore: Store = {
  files: () => [basename(paths.questions)],
  erase(root, { touched, maskStored = String }) {
    revise(root, [basename(paths.questions)], (text) => {
      const kept = text.split(/(?<=\n)/).filter((line) => ![...touched].some((uid) => line.includes(uid)));
      return { text: maskJsonLines(kept.join(""), maskStored) };
    });
  },
};

/** What may quote anything and can be done without, so that any erasure removes all of it. */
export const disposableStore: Store = {
  files: (root) => [
    ...[paths.errorLog, `${paths.errorLog}.old`, paths.proposedRules, paths.view, paths.inbox, paths.warnings].map(
      (path) => basename(path),
    ),
    ...["", "tasks", "timeline", "timeline/threads", "timeline/sessions", "timeline/remembered"].flatMap((each) =>
      listIn(root, each, DRAFT),
    ),
  ],
  erase: (root) => removeIn(root, disposableStore.files(root)),
};

function listTaskFiles(root: Root): string[] {
  return listIn(root, "tasks", /\.jsonl$/);
}

/** Each line is a change with its own time, so the lines that are missing are simply added. */
function mergeTasks({ each }: Transfer, from: Root, into: Root): Promise<void> {
  return each(listTaskFiles(from), (name) =>
    revise(into, [name], (text) => {
      const lines = `${text}\n${maskJsonLines(readIn(from, name))}`.split("\n").map((line) => line.trim());
      return { text: `${unique(lines.filter(Boolean)).join("\n")}\n` };
    }),
  );
}
