import { randomBytes, randomUUID } from "node:crypto";
import { recordSeen } from "../journal/seen-files.ts";
import { appendJournal } from "../journal/write.ts";
import { redact } from "../redact/redact.ts";
import { pathOfNote } from "../remembered/note-file.ts";
import { formatNote, rewordNote } from "../remembered/redact-note.ts";
import { findRoot, keepRememberedInScope, listRemembered, type Remembered } from "../remembered/remembered.ts";
import { UsageError } from "../system/errors.ts";
import { readText } from "../system/files.ts";
import { saveIfUnchanged } from "../system/replace-file.ts";
import { rmSync } from "../system/retrying-fs.ts";
import { formatDate } from "../system/time.ts";
import { findProjectKeyAt, requireProjectKey } from "../tasks/project.ts";
import { indent } from "../text/layout.ts";
import { readScope } from "./filters.ts";
import { type Caller, defineOperation, flag, optionalWords, text } from "./operation.ts";
import { formatListedNote, type ListedNote } from "./with-remembered.ts";

const MAX_LENGTH = 1000;
const ID_BYTES = 4;
const OUTCOMES = { add: "Remembered", edit: "Changed", forget: "Forgotten" };

type Action = keyof typeof OUTCOMES | "list";

interface Outcome {
  action: Action;
  notes: (ListedNote & { file: string })[];
}

export default defineOperation({
  input: {
    text: optionalWords("text", "a note, decision or rule, in the user's own words"),
    project: text("name", "the project that it belongs to, if not this folder's"),
    list: flag("list what is remembered, in all projects or in --project"),
    edit: text("id", "replace this note's text"),
    forget: text("id", "delete this note for good"),
  },
  examples: [
    'remember "Invoices round the tax once, on the total"',
    "remember --list",
    'remember --edit 3fa9c01e "Invoices round the tax on each line"',
    "remember --forget 3fa9c01e",
  ],
  async run({ text, project, list, edit, forget }, caller): Promise<Outcome> {
    if ([list, forget !== undefined, text !== undefined || edit !== undefined].filter(Boolean).length !== 1)
      throw new UsageError("Give one of these: the text to remember, --list, --edit ID with a text, or --forget ID.");
    if (project !== undefined && (edit ?? forget) !== undefined)
      throw new UsageError("--project goes with a new note or --list. To move a note, edit `project` in its file.");
    const { archive, cwd } = caller;
    if (list) {
      const scope = await readScope({ project }, caller);
      return report("list", keepRememberedInScope(archive, listRemembered(archive, cwd), scope));
    }
    if (forget !== undefined) return report("forget", [forgetNote(requireNote(forget, caller))]);
    if (edit !== undefined) return report("edit", [editNote(requireNote(edit, caller), readWords(text))]);
    return report("add", [await addNote(readWords(text), project, caller)]);
  },
  text({ action, notes }, style) {
    const lines = notes.map(formatListedNote);
    if (action !== "list") return `${OUTCOMES[action]} ${lines[0]}`;
    return (
      lines.map((line) => indent(line, "  ", style, "- ")).join("\n") ||
      "Nothing is remembered. `ccrecall remember TEXT` keeps a note, decision or rule."
    );
  },
});

async function addNote(text: string, named: string | undefined, caller: Caller): Promise<Remembered> {
  const { archive, cwd, session } = caller;
  const folder = named === undefined ? redact(findRoot(cwd)) : undefined;
  const key = named === undefined ? await findProjectKeyAt(archive, cwd) : requireProjectKey(archive, named);
  const id = randomBytes(ID_BYTES).toString("hex");
  const draft = { id, date: formatDate(Date.now()), project: key ?? folder, folder, session, revision: 0, text };
  const [note] = listRemembered(archive, cwd, [draft]);
  if (!note) throw new UsageError("This project is in excludedProjects, so nothing is remembered for it.");
  const same = listRemembered(archive, cwd).find((each) => each.project === note.project && each.text === text);
  if (same) return same;
  saveIfUnchanged(pathOfNote(id), undefined, formatNote(note));
  recordSeen([pathOfNote(id)]);
  return note;
}

function editNote(note: Remembered, text: string): Remembered {
  const original = readText(pathOfNote(note.id));
  saveIfUnchanged(pathOfNote(note.id), original, rewordNote(original ?? "", note.revision + 1, text));
  return { ...note, text };
}

/** The record takes the note out of exports too, and keeps an import from bringing it back. */
function forgetNote(note: Remembered): Remembered {
  appendJournal({ kind: "forget", id: randomUUID(), notes: [note.id] });
  rmSync(pathOfNote(note.id));
  return note;
}

function requireNote(id: string, { archive, cwd }: Caller): Remembered {
  const note = listRemembered(archive, cwd).find((each) => each.id === id);
  if (!note) throw new UsageError(`No note has the id "${id}". \`ccrecall remember --list\` lists them.`);
  return note;
}

function readWords(given = ""): string {
  const text = redact(given).trim();
  if (!text) throw new UsageError("The text to remember is empty.");
  if (text.length > MAX_LENGTH)
    throw new UsageError(`A note may have ${MAX_LENGTH} characters, and this one has ${text.length}. Split it up.`);
  return text;
}

function report(action: Action, notes: Remembered[]): Outcome {
  return {
    action,
    notes: notes.map(({ id, date, label, text }) => ({ id, date, project: label, text, file: `remembered/${id}.md` })),
  };
}
