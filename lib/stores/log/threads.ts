import { basename } from "node:path";
import type { Archive } from "../../archive/archive.ts";
import { getProject, listProjectActivity } from "../../archive/projects.ts";
import { EVERYTHING } from "../../archive/scope.ts";
import { findWork } from "../../archive/threads.ts";
import { mergeJournal } from "../../journal/write.ts";
import { remember } from "../../system/collections.ts";
import { shortHash } from "../../system/hash.ts";
import { paths } from "../../system/paths.ts";
import { unescapeInline } from "../../text/markdown.ts";
import { shorten } from "../../text/shorten.ts";
import { addGitFacts } from "../../threads/git-facts.ts";
import { readLedger } from "../../threads/ledger.ts";
import { proposeName, toSlug } from "../../threads/names.ts";
import { holdsAll, isSuperseded } from "../../threads/rearrange.ts";
import { addWork, chooseSlug, listHeld } from "../../threads/thread-store.ts";
import { sessionOfKey } from "../../timeline/entry.ts";
import { listMarkedSessions, splitMarker } from "../../timeline/marker.ts";
import { maskMarkdown } from "../../timeline/redact-files.ts";
import { linesOf } from "../../timeline/sections.ts";
import { maskSlug, stripNames, stripState } from "../../timeline/strip-thread.ts";
import {
  findState,
  isEdited,
  isOurs,
  listField,
  listOwnLines,
  listThreadEntries,
  nameOf,
  parseThreadFile,
  removeBlocks,
  setFields,
  type ThreadFile,
  type ThreadLine,
} from "../../timeline/thread-file.ts";
import { listIn, pathIn, type Revision, type Root, readIn, revise, writeIn } from "../root.ts";
import { type EraseRule, isExcluded, judgeEntry } from "../rule.ts";
import type { Store, Transfer } from "../store.ts";
import { exportChanged } from "./export-changed.ts";
import { createThreadFinder, importThread } from "./import-thread.ts";
import { hasLogHeld, hasUserFields, noteExported, setLogHeld, withLines } from "./notes.ts";

const NAME_LENGTH = 70;

export const threadStore: Store = {
  holdsWriting: true,
  files: listThreads,
  exportTo: exportThreads,

  erase(root, rule) {
    const mayChange = prefilter(rule);
    revise(root, listThreads(root), (text, name) =>
      mayChange(text) ? eraseFromThread(root, name, text, rule) : { text },
    );
  },

  async importFrom(transfer) {
    const { archive, live, backup, rule, each, tell } = transfer;
    const target = { archive, machine: live.machine, ledger: readLedger() };
    const names = listThreads(backup);
    const findSame = createThreadFinder(archive, new Set(names.map((name) => basename(name, ".md"))));
    await each(names, (name) => {
      const original = readIn(backup, name);
      const { text, newName = name } = eraseFromThread(backup, name, original, rule);
      // The entries that are wanted find a thread here.
      if (!text || listThreadEntries(parse(name, original)).some((entry) => judgeEntry(rule, entry)))
        return tell("Left out, as they tell of what is forgotten or excluded", "thread");
      importThread(target, findSame, basename(newName, ".md"), maskMarkdown(text), backup.machine);
      if (withLines(readIn(live, name), listOwnLines(parse(name, text))) === readIn(live, name))
        setLogHeld(transfer, name, true);
    });
    // What the other machine's user took out of a thread, or the model has sorted there, is settled here too.
    mergeJournal(pathIn(backup, ""), paths.data, backup.machine, ({ kind }) => kind === "threaded");
  },
};

function listThreads(root: Root): string[] {
  return listIn(root, "timeline/threads", /^[^._].*\.md$/);
}

/** A rule that only names sessions and their entries cannot change a thread without them, which then need not be parsed. */
function prefilter(rule: EraseRule): (text: string) => boolean {
  const { maskStored, isPurge, before, excluded } = rule;
  if (maskStored || isPurge || before > 0 || excluded.list.length + excluded.names.length > 0) return () => true;
  const entries = [...rule.entries, ...excluded.entries];
  const sessions = new Set([...rule.sessions, ...rule.cutoffs.keys(), ...entries.map(sessionOfKey)]);
  return (text) => listMarkedSessions(text).some((session) => sessions.has(session));
}

/** Its state and its name may tell of what goes, so the one is removed and the other has to be borne out by what is left. */
function eraseFromThread(root: Root, name: string, original: string, rule: EraseRule): Revision {
  const text = maskMarkdown(original, rule.mask);
  const [before, thread] = [parse(name, original), parse(name, text)];
  const verdicts = listThreadEntries(before).map((entry) => judgeEntry(rule, entry));
  if (verdicts.includes("excluded") || isExcluded(rule, listField(before, "projects"))) return { text: "" };
  const maskedSlug = maskSlug(thread.slug, rule.mask);
  const rename = (title: string, content: string): string => {
    const slug = root.folder ? `${toSlug(title)}-${shortHash(content)}` : chooseSlug(title, undefined, thread.slug);
    return `timeline/threads/${slug}.md`;
  };
  if (!isOurs(thread)) return { text, newName: maskedSlug && rename(maskedSlug, text) };
  if (!verdicts.some(Boolean) && text === original && !maskedSlug && !rule.isPurge) return { text };

  // Masking makes anything look edited, so that is judged by the text as it was.
  const isStateEdited = findState(before)?.stamp && findState(before)?.edited;
  const edited = listThreadEntries(before).map(({ block }) => isEdited(block) || block.lines.length > 1);
  const entries = listThreadEntries(thread);
  const goes = (index: number): boolean => (rule.isPurge || !!verdicts[index]) && !(rule.keepsEdits && edited[index]);
  removeBlocks(
    thread,
    entries.filter((_, index) => goes(index)).map(({ block }) => block),
  );
  if (!isStateEdited || !rule.keepsEdits) stripState(thread);
  const lostEdits = [
    ...(isStateEdited && !rule.keepsEdits ? ["State"] : []),
    ...(edited.some((isLost, index) => isLost && goes(index)) ? ["entries"] : []),
  ];
  const isRenamed = !rule.isPurge && keepWhatIsLeft(thread, entries, root.archive);
  const isEmpty = listThreadEntries(thread).length + listOwnLines(thread).length === 0;
  if (isEmpty && !(rule.isPurge && hasUserFields(thread.front))) return { text: "", lostEdits };
  const left = thread.front + thread.sections.flatMap(linesOf).join("\n");
  return { text: left, newName: isRenamed ? rename(nameOf(thread), left) : undefined, lostEdits };
}

/** With an archive, the entries that the log has written anew return. Returns whether the thread lost its name. */
function keepWhatIsLeft(thread: ThreadFile, entries: ThreadLine[], archive?: Archive): boolean {
  const work = archive ? findWork(archive, entries) : [];
  addWork(thread, work);
  const lines = listThreadEntries(thread).map(({ block }) => unescapeInline(splitMarker(block.lines[0] ?? "").text));
  const words = [...lines, ...work.flatMap(({ title, details }) => [title ?? "", details])];
  const substitute =
    archive && work[0]
      ? proposeName(addGitFacts(archive, work, []))
      : lines[0] && shorten(lines[0].replace(/^.*? — /, ""), NAME_LENGTH);
  const projects = listField(thread, "projects");
  const isRenamed = stripNames(thread, words, substitute);
  // Only by its project is a thread hidden, so notes without entries keep one that is still in the log.
  if (archive && lines.length === 0) {
    const labels = [...listProjectActivity(archive, EVERYTHING).keys()].map((id) => getProject(archive, id).label);
    setFields(thread, { projects: projects.filter((label) => labels.includes(label)) });
  }
  return isRenamed;
}

async function exportThreads(transfer: Transfer): Promise<void> {
  const { live, backup, rule, each } = transfer;
  const written = new Set<string>();
  const unchanged = await exportChanged(transfer, listThreads(live), (name) => {
    const { text, newName = name } = eraseFromThread(backup, name, readIn(live, name), rule);
    if (!text) return false;
    const own = maskMarkdown(text);
    const lost = hasLogHeld(transfer, newName) ? [] : listOwnLines(parse(newName, readIn(backup, newName)));
    writeIn(backup, newName, withLines(own, lost));
    noteExported(transfer, newName, withLines(own, lost) !== own);
    written.add(newName);
    return newName === name;
  });
  // A restore would bring a thread back under its old name. Any other that is no longer here may be the only copy.
  const exported = new Set([...unchanged, ...written]);
  const leftOver = listThreads(backup).filter((name) => !exported.has(name));
  if (leftOver.length === 0) return;
  const holders = new Map<string | undefined, ThreadFile[]>();
  for (const thread of [...exported].map((name) => parse(name, readIn(backup, name))))
    for (const key of [undefined, ...listHeld(thread)]) remember(holders, key, () => []).push(thread);
  await each(leftOver, (name) => {
    const old = parse(name, readIn(backup, name));
    const replaces = (own: ThreadFile): boolean =>
      old.fields.provisional ? holdsAll(own, old) : isSuperseded(old, own);
    // Only a thread that has its first entry can hold all of it.
    if (holders.get([...listHeld(old)][0])?.some(replaces)) writeIn(backup, name, "");
  });
}

function parse(name: string, text: string): ThreadFile {
  return parseThreadFile(basename(name, ".md"), text);
}
