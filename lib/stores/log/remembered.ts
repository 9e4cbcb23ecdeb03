import { getForgotten } from "../../redact/forgotten.ts";
import { NOTE_FILE, parseNote } from "../../remembered/note-file.ts";
import { maskNote } from "../../remembered/redact-note.ts";
import { listIn, type Root, readIn, revise, writeIn } from "../root.ts";
import { type EraseRule, isExcluded } from "../rule.ts";
import type { Store } from "../store.ts";
import { hasLogHeld, noteExported, setLogHeld } from "./notes.ts";

/** A file with any other name was made by hand. */
const OUR_ID = /^[\da-f]{8}$/;

/** What `remember` keeps. */
export const rememberedStore: Store = {
  holdsWriting: true,
  files: listNotes,
  erase: (root, rule) => revise(root, listNotes(root), (text, name) => ({ text: eraseFromNote(name, text, rule) })),

  exportTo: (transfer) => {
    const { live, backup, rule } = transfer;
    return transfer.each([...new Set([...listNotes(live), ...listNotes(backup)])], (name) => {
      const own = readIn(live, name);
      const holdsMore = !own && !hasLogHeld(transfer, name);
      if (!holdsMore) writeIn(backup, name, maskNote(eraseFromNote(name, own, rule)));
      noteExported(transfer, name, holdsMore);
    });
  },

  importFrom: (transfer) => {
    const { live, backup, rule, tell } = transfer;
    revise(live, listNotes(live), (text, name) => ({ text: isForgottenNote(name) ? "" : text }));
    return transfer.each(listNotes(backup), (name) => {
      const theirs = isForgottenNote(name) ? "" : maskNote(eraseFromNote(name, readIn(backup, name), rule));
      if (!theirs) return tell("Left out, as they tell of what is forgotten or excluded", "remembered note");
      const own = readIn(live, name);
      const isNewer = own
        ? parseNote(name, theirs).revision > parseNote(name, own).revision
        : !hasLogHeld(transfer, name);
      if (isNewer) writeIn(live, name, theirs);
      setLogHeld(transfer, name, true);
    });
  },
};

function listNotes(root: Root): string[] {
  return listIn(root, "timeline/remembered", NOTE_FILE);
}

function isForgottenNote(name: string): boolean {
  return getForgotten().notes.has(parseNote(name, "").id);
}

function eraseFromNote(name: string, text: string, rule: EraseRule): string {
  const { id, project, folder } = parseNote(name, text);
  const goes = rule.notes.has(id) || isExcluded(rule, [project, folder]) || (rule.isPurge && OUR_ID.test(id));
  return goes ? "" : maskNote(text, rule.mask);
}
