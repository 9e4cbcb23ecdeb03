import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { Archive } from "../../lib/archive/archive.ts";
import {
  dumpEvents,
  dumpRequests,
  listOwnSessions,
  listSessionPlaces,
  listStoredCommits,
} from "../../lib/archive/exchange.ts";
import { getPlace } from "../../lib/archive/projects.ts";
import { getSession, type Session } from "../../lib/archive/sessions.ts";
import { getForgotten } from "../../lib/privacy/forgotten.ts";
import { maskMarkdown } from "../../lib/redact/redact-files.ts";
import { listFolder, readText } from "../../lib/system/files.ts";
import { hashNumber } from "../../lib/system/hash.ts";
import { readJsonFile } from "../../lib/system/json-file.ts";
import { paths } from "../../lib/system/paths.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import { escapeInline } from "../../lib/text/markdown.ts";
import { findCommitSection } from "../../lib/timeline/commit-section.ts";
import { dayFileName, formatDayFile, listDayFiles, readDayFile } from "../../lib/timeline/day-file.ts";
import { removeRollup } from "../../lib/timeline/rollup.ts";
import {
  listField,
  listThreadEntries,
  listThreadFiles,
  readThreadFile,
  threadFileName,
  threadFilePath,
} from "../../lib/timeline/thread-file.ts";
import { breathe, type Context } from "../context.ts";
import {
  createPlaceWriter,
  EXPORT_FORMAT,
  LISTS,
  MANIFEST,
  manifestSchema,
  type PortablePlace,
  type Put,
} from "./format.ts";
import { siftDay, siftSession } from "./sift.ts";
import { type Exclusion, findExclusion } from "./unwanted.ts";
import { withdrawForgotten } from "./withdraw.ts";

const SESSIONS_AT_ONCE = 1000;

/** Writes what is new or changed under this machine's name, and returns how many files that was. */
export async function exportTo(context: Context, destination: string): Promise<{ folder: string; written: number }> {
  const { archive, identity, reporter } = context;
  const folder = join(destination, identity.machine);
  let written = 0;
  const put: Put = (name, content) => {
    if ((readText(join(folder, name)) ?? "") === content) return;
    if (content) replaceFile(join(folder, name), content);
    else rmSync(join(folder, name));
    written++;
  };
  const describePlace = createPlaceWriter(archive);
  const exclusion = findExclusion(archive);
  const isHidden = (place: number): boolean =>
    exclusion.projects.length > 0 && exclusion.projects.includes(getPlace(archive, place).project);

  const { sessions: marks = {} } = manifestSchema.safeParse(readJsonFile(join(folder, MANIFEST))).data ?? {};
  const exported = readText(join(folder, "forgotten.txt"));
  if (joinLines(exported, readText(paths.forgotten)) !== joinLines(exported)) withdrawForgotten(folder, put);
  const present = new Set(listFolder(join(folder, "sessions")));
  const sessions = listOwnSessions(archive).map((session) =>
    exclusion.sessions.has(session.uid) ? { ...session, mark: `${session.mark} ${exclusion.projects}` } : session,
  );
  const changed = sessions.filter(({ uid, mark, events, revision }) => {
    const [known, knownEvents = 0, knownRevision = 0] = (present.has(fileOf(uid)) && marks[uid]) || [];
    // An archive that was rebuilt may know less than its backup does.
    return known !== hashOf(mark) && (events >= knownEvents || revision > knownRevision);
  });
  for (let start = 0; start < changed.length; start += SESSIONS_AT_ONCE) {
    const batch = changed.slice(start, start + SESSIONS_AT_ONCE);
    const requests = dumpRequests(
      archive,
      batch.map(({ id }) => id),
    );
    for (const session of batch) {
      const lines = [
        formatHeader(archive, session, describePlace),
        dumpEvents(archive, session.id),
        requests.get(session.id),
      ];
      const whole = `${lines.filter(Boolean).join("\n")}\n`;
      const text = mayHoldUnwanted(session, exclusion) ? siftSession(whole, isHidden) : whole;
      put(`sessions/${fileOf(session.uid)}`, text);
      if (text) marks[session.uid] = [hashOf(session.mark), session.events, session.revision];
      else delete marks[session.uid];
    }
    reporter.progress("Exporting", start + batch.length, changed.length);
    await breathe();
  }

  const stored = listStoredCommits(archive);
  const commits = stored
    .filter(({ place }) => !isHidden(place))
    .map(
      ({ hash, subject, time, date, files, place }) =>
        `${JSON.stringify({ hash, subject, time, date, files, place: describePlace(place) })}\n`,
    );
  if (stored.length > 0) put("commits.jsonl", commits.join(""));
  exportTimeline(context, exclusion, put);
  const tasks = listFolder(paths.tasks).map((name) => [`tasks/${name}`, join(paths.tasks, name)] as const);
  for (const [name, path] of [...Object.entries(LISTS), ...tasks])
    put(name, joinLines(readText(join(folder, name)), readText(path)));
  put(MANIFEST, `${JSON.stringify({ format: EXPORT_FORMAT, sessions: marks }).replaceAll("],", "],\n")}\n`);
  return { folder, written };
}

/** The lines of the first, then those of the second that it lacks. */
export function joinLines(first = "", second = ""): string {
  return [...new Set(`${first}\n${second}`.split(/\r?\n/).filter(Boolean))].map((line) => `${line}\n`).join("");
}

/** What another machine has forgotten is still in this one's archive. */
function mayHoldUnwanted({ uid, started }: Session, exclusion: Exclusion): boolean {
  const { sessions, titles, before } = getForgotten();
  return exclusion.sessions.has(uid) || sessions.has(uid) || titles.has(uid) || (started ?? 0) < before;
}

function exportTimeline({ identity, reporter }: Context, exclusion: Exclusion, put: Put): void {
  const attempt = (name: string, format: () => string): void => {
    try {
      put(`timeline/${name}`, maskMarkdown(format()));
    } catch (error) {
      reporter.problem(name, error);
    }
  };
  for (const date of listDayFiles()) attempt(dayFileName(date), () => formatOwnDay(date, identity.machine, exclusion));
  for (const slug of listThreadFiles())
    attempt(threadFileName(slug), () =>
      isThreadExcluded(slug, exclusion) ? "" : (readText(threadFilePath(slug)) ?? ""),
    );
  for (const name of listFolder(join(paths.timeline, "sessions")).filter((name) => name.endsWith(".md")))
    attempt(`sessions/${name}`, () =>
      exclusion.sessions.has(decodeURIComponent(basename(name, ".md")))
        ? ""
        : (readText(join(paths.timeline, "sessions", name)) ?? ""),
    );
}

function formatOwnDay(date: string, machine: string, { covers, labels }: Exclusion): string {
  const day = readDayFile(date);
  siftDay(day, (entry) => (entry.stamp?.machine ?? machine) !== machine || covers(entry));
  const commits = findCommitSection(day);
  if (commits?.lines.some((line) => labels.some((label) => line.includes(`**${escapeInline(label)}**`))))
    removeRollup(day, commits);
  return formatDayFile(day);
}

function isThreadExcluded(slug: string, { covers, labels }: Exclusion): boolean {
  if (labels.length === 0) return false;
  const thread = readThreadFile(slug);
  return (
    listField(thread, "projects").some((label) => labels.includes(label)) || listThreadEntries(thread).some(covers)
  );
}

function formatHeader(archive: Archive, session: Session, describePlace: (id: number) => PortablePlace): string {
  const { uid, agent, title, titledByUser, model, context, peakContext, contextWindow } = session;
  const forkedFrom = session.forkedFrom === null ? null : getSession(archive, session.forkedFrom).uid;
  const places = Object.fromEntries(listSessionPlaces(archive, session.id).map((id) => [id, describePlace(id)]));
  return JSON.stringify({
    session: uid,
    agent,
    title,
    titledByUser,
    model,
    context,
    peakContext,
    contextWindow,
    forkedFrom,
    places,
  });
}

function fileOf(session: string): string {
  return `${encodeURIComponent(session)}.jsonl`;
}

function hashOf(mark: string): string {
  return hashNumber(mark).toString(36);
}
