import { basename } from "node:path";
import { findNotesInSummary } from "../../insight/session-summary.ts";
import { maskMarkdown } from "../../timeline/redact-files.ts";
import { listIn, type Revision, type Root, readIn, revise, writeIn } from "../root.ts";
import type { EraseRule } from "../rule.ts";
import type { Store } from "../store.ts";
import { hasLogHeld, noteExported, setLogHeld, withLines } from "./notes.ts";

/** What `show --summary` keeps. */
export const summaryStore: Store = {
  holdsWriting: true,
  files: listSummaries,
  erase: (root, rule) => revise(root, listSummaries(root), (text, name) => eraseFromSummary(name, text, rule)),

  exportTo: (transfer) =>
    transfer.each(listSummaries(transfer.live), (name) => {
      const { live, backup, rule } = transfer;
      const own = maskMarkdown(eraseFromSummary(name, readIn(live, name), rule).text);
      const text = hasLogHeld(transfer, name) ? own : withLines(own, listNotes(readIn(backup, name)));
      writeIn(backup, name, text);
      noteExported(transfer, name, text !== own);
    }),

  importFrom: (transfer) =>
    transfer.each(listSummaries(transfer.backup), (name) => {
      const { live, backup, rule, tell } = transfer;
      const theirs = maskMarkdown(eraseFromSummary(name, readIn(backup, name), rule).text);
      if (!theirs) return tell("Left out, as they tell of what is forgotten or excluded", "session file");
      revise(live, [name], (own) => ({ text: own ? withLines(own, listNotes(theirs)) : theirs }));
      setLogHeld(transfer, name, true);
    }),
};

function listSummaries(root: Root): string[] {
  return listIn(root, "timeline/sessions", /\.md$/);
}

function eraseFromSummary(name: string, text: string, rule: EraseRule): Revision {
  const session = decodeURIComponent(basename(name, ".md"));
  if (rule.excluded.sessions.has(session)) return { text: "" };
  const masked = maskMarkdown(text, rule.mask);
  if (!rule.isPurge && !rule.touched.has(session) && !rule.sessions.has(session)) return { text: masked };
  const notes = findNotesInSummary(text);
  if (notes !== undefined) return { text: maskMarkdown(notes, rule.mask) };
  return rule.keepsEdits ? { text: masked } : { text: "", lostEdits: ["summary"] };
}

function listNotes(text: string): string[] {
  return (findNotesInSummary(text) ?? text).split("\n");
}
