import { rmSync } from "node:fs";
import { join } from "node:path";
import matter from "gray-matter";
import { type Archive, openForReading } from "../../lib/archive/archive.ts";
import { outlineSessionEvents } from "../../lib/archive/events.ts";
import { hideProjects } from "../../lib/archive/hide.ts";
import { listSessionNotes } from "../../lib/archive/notes.ts";
import { EVERYTHING } from "../../lib/archive/scope.ts";
import { findSession, listSessions } from "../../lib/archive/sessions.ts";
import { getForgotten } from "../../lib/redact/forgotten.ts";
import { describeSession, type SessionOverview } from "../../lib/sessions/overview.ts";
import { groupBy } from "../../lib/system/collections.ts";
import { listFolder, readText } from "../../lib/system/files.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import { formatDate, formatMoment } from "../../lib/system/time.ts";
import { bulletList, codeSpan, escapeInline } from "../../lib/text/markdown.ts";
import { shorten } from "../../lib/text/shorten.ts";
import { toSlug } from "../../lib/threads/names.ts";
import { splitFrontMatter } from "../../lib/timeline/front-matter.ts";
import { maskMarkdown } from "../../lib/timeline/redact-files.ts";
import { listEditedFiles, listMade } from "../../lib/turns/turns.ts";
import { findExclusion } from "../backup/unwanted.ts";

/** What the user writes below this line stays when the note is written again. */
const END = "<!-- ccrecall writes the part above -->";
const PROMPT_LENGTH = 300;

/** One note for each session, linked to notes for its project and its day. Returns how many notes changed. */
export function exportObsidian(archive: Archive, folder: string): number {
  const exclusion = findExclusion(archive);
  const visible = hideProjects(openForReading(), exclusion.projects);
  const notes = new Map(formatNotes(visible));
  visible.close();
  const written = [...notes].filter(([name, text]) => saveNote(join(folder, name), `${text}\n`)).length;
  return written + eraseNotes(folder, new Set(notes.keys()), exclusion.sessions);
}

function formatNotes(archive: Archive): [string, string][] {
  const sessions = listSessions(archive, EVERYTHING, -1)
    .map((session) => describeSession(archive, session))
    .reverse();
  const byId = new Map(sessions.map((session) => [session.session, session]));
  const notes = sessions.map((session): [string, string] => [
    noteOf(session),
    formatSession(archive, session, byId.get(session.forkedFrom ?? "")),
  ]);
  for (const indexOf of [projectNoteOf, dayNoteOf]) {
    for (const [name, own] of groupBy(sessions, indexOf))
      notes.push([
        name,
        own
          .map(
            (session) => `- ${link(`${formatMoment(Date.parse(session.time))} ${session.title}`, noteOf(session))}\n`,
          )
          .join(""),
      ]);
  }
  return notes;
}

/** Of our notes that were not written just now, the vault may hold the only copy. Only what is unwanted leaves them. */
function eraseNotes(folder: string, current: Set<string>, excluded: Set<string>): number {
  const { sessions, titles, before } = getForgotten();
  const settled = new Set(current);
  const revise = (subfolder: string, change: (text: string, name: string) => string): string[] =>
    listFolder(join(folder, subfolder))
      .map((name) => `${subfolder}/${name}`)
      .filter((name) => name.endsWith(".md") && !current.has(name))
      .filter((name) => {
        const [ours = "", below] = readText(join(folder, name))?.split(END) ?? [];
        return below !== undefined && saveNote(join(folder, name), maskMarkdown(change(ours, name)));
      });
  const changed = revise("sessions", (text, name) => {
    const session = String(splitFrontMatter(text).fields.session);
    const isOld = name < `sessions/${formatDate(before)}`;
    if (!isOld && ![sessions, titles, excluded].some((set) => set.has(session))) return text;
    settled.add(name);
    return "";
  });
  const filterIndex = (text: string): string => {
    const left = text.replace(/^- .*\]\(\.\.\/(.+)\)\r?\n/gm, (line, note) => (settled.has(note) ? "" : line));
    return left.trim() ? left : "";
  };
  return [...changed, ...revise("projects", filterIndex), ...revise("days", filterIndex)].length;
}

/** Replaces our part of a note, and returns whether that changed it. A note without our line is the user's own. */
function saveNote(path: string, ours: string): boolean {
  const existing = readText(path) ?? `${END}\n`;
  if (!existing.includes(END)) return false;
  const updated = ours + existing.slice(existing.indexOf(END));
  if (updated.trim() === END) rmSync(path);
  else if (updated === existing) return false;
  else replaceFile(path, updated);
  return true;
}

function formatSession(archive: Archive, overview: SessionOverview, origin?: SessionOverview): string {
  const { session, agent, project, branch, title, time, resume } = overview;
  const id = findSession(archive, session)?.id ?? 0;
  const events = outlineSessionEvents(archive, id);
  const date = formatDate(Date.parse(time));
  const links = [
    link(project ?? "other", projectNoteOf(overview)),
    link(date, dayNoteOf(overview)),
    ...(origin ? [`forked from ${link(origin.title, noteOf(origin))}`] : []),
  ];
  const lines = [
    `# ${escapeInline(title)}`,
    "",
    links.join(" · "),
    ...bulletList(
      "Log",
      listSessionNotes(archive, id).map(({ from, text }) => `${formatMoment(from)} — ${escapeInline(text)}`),
    ),
    ...bulletList(
      "Prompts",
      events.filter(({ kind }) => kind === "prompt").map(({ text }) => escapeInline(shorten(text, PROMPT_LENGTH))),
    ),
    ...bulletList("Files", listEditedFiles(events).map(codeSpan)),
    ...bulletList(
      "Commits",
      listMade(events, "commit").map(({ ref, text }) => `${codeSpan(ref ?? "")} ${escapeInline(text)}`),
    ),
    ...(resume ? ["", `Resume: ${codeSpan(resume)}`] : []),
  ];
  return `${matter.stringify("", { session, date, project, branch, agent }).trimEnd()}\n${lines.join("\n")}\n`;
}

function link(text: string, note: string): string {
  return `[${escapeInline(text).replaceAll("]", "\\]")}](../${note})`;
}

function noteOf({ time, session }: SessionOverview): string {
  return `sessions/${formatDate(Date.parse(time))}-${toSlug(session)}.md`;
}

function projectNoteOf({ project }: SessionOverview): string {
  return `projects/${toSlug(project ?? "other")}.md`;
}

function dayNoteOf({ time }: SessionOverview): string {
  return `days/${formatDate(Date.parse(time))}.md`;
}
