import { join } from "node:path";
import matter from "gray-matter";
import type { Archive } from "../../lib/archive/archive.ts";
import { listSessionEvents } from "../../lib/archive/events.ts";
import { listSessionNotes } from "../../lib/archive/notes.ts";
import { EVERYTHING } from "../../lib/archive/scope.ts";
import { findSession, listSessions } from "../../lib/archive/sessions.ts";
import { describeSession, type SessionOverview } from "../../lib/insight/session-overview.ts";
import { listEditedFiles, listMade } from "../../lib/insight/turns.ts";
import { groupBy } from "../../lib/system/collections.ts";
import { readText } from "../../lib/system/files.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import { formatDate, formatMoment } from "../../lib/system/time.ts";
import { bulletList, codeSpan, escapeInline } from "../../lib/text/markdown.ts";
import { shorten } from "../../lib/text/shorten.ts";
import { toSlug } from "../../lib/threads/names.ts";

/** What the user writes below this line stays when the note is written again. */
const END = "<!-- ccrecall writes the part above -->";
const PROMPT_LENGTH = 300;

/** One note for each session, linked to notes for its project and its day. Returns how many notes changed. */
export function exportObsidian(archive: Archive, folder: string): number {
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
  return notes.filter(([name, text]) => {
    const existing = readText(join(folder, name));
    // A note without our line is the user's own.
    const updated =
      existing === undefined
        ? `${text}\n${END}\n`
        : existing.includes(END)
          ? `${text}\n${existing.slice(existing.indexOf(END))}`
          : existing;
    if (updated !== existing) replaceFile(join(folder, name), updated);
    return updated !== existing;
  }).length;
}

function formatSession(archive: Archive, overview: SessionOverview, origin?: SessionOverview): string {
  const { session, agent, project, branch, title, time, resume } = overview;
  const id = findSession(archive, session)?.id ?? 0;
  const events = listSessionEvents(archive, id);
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
