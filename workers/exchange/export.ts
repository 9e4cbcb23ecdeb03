import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Archive } from "../../lib/archive/archive.ts";
import {
  dumpEvents,
  dumpRequests,
  listOwnSessions,
  listSessionPlaces,
  listStoredCommits,
} from "../../lib/archive/exchange.ts";
import { findSession, getSession, type Session } from "../../lib/archive/sessions.ts";
import { getForgotten, isForgotten } from "../../lib/privacy/forgotten.ts";
import { maskJsonLines, maskMarkdown } from "../../lib/redact/redact-files.ts";
import { listFolder, readText } from "../../lib/system/files.ts";
import { hashNumber } from "../../lib/system/hash.ts";
import { readJsonFile } from "../../lib/system/json-file.ts";
import { paths } from "../../lib/system/paths.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import { dayFileName, formatDayFile, listDayFiles, readDayFile } from "../../lib/timeline/day-file.ts";
import { listThreadFiles, threadFileName } from "../../lib/timeline/thread-file.ts";
import { breathe, type Context } from "../context.ts";
import { createPlaceWriter, EXPORT_FORMAT, LISTS, MANIFEST, manifestSchema, type PortablePlace } from "./format.ts";

const SESSIONS_AT_ONCE = 1000;

type Put = (name: string, content: string) => void;

/** Writes what is new or changed under this machine's name, and returns how many files that was. */
export async function exportTo(context: Context, destination: string): Promise<{ folder: string; written: number }> {
  const { archive, identity, reporter } = context;
  const folder = join(destination, identity.machine);
  let written = 0;
  const put: Put = (name, content) => {
    if ((readText(join(folder, name)) ?? "") === content) return;
    replaceFile(join(folder, name), content);
    written++;
  };
  const describePlace = createPlaceWriter(archive);

  const { sessions: marks = {} } = manifestSchema.safeParse(readJsonFile(join(folder, MANIFEST))).data ?? {};
  withdrawForgotten(archive, folder, marks, put);
  const present = new Set(listFolder(join(folder, "sessions")));
  const changed = listOwnSessions(archive).filter(({ uid, mark, events, revision }) => {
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
      put(`sessions/${fileOf(session.uid)}`, `${lines.filter(Boolean).join("\n")}\n`);
      marks[session.uid] = [hashOf(session.mark), session.events, session.revision];
    }
    reporter.progress("Exporting", start + batch.length, changed.length);
    await breathe();
  }

  const commits = listStoredCommits(archive).map(
    ({ hash, subject, time, date, files, place }) =>
      `${JSON.stringify({ hash, subject, time, date, files, place: describePlace(place) })}\n`,
  );
  if (commits.length > 0) put("commits.jsonl", commits.join(""));
  exportTimeline(context, put);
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

function exportTimeline({ identity, reporter }: Context, put: Put): void {
  for (const date of listDayFiles()) {
    try {
      const day = readDayFile(date);
      for (const section of day.sections)
        section.blocks = section.blocks.filter(
          ({ entry }) => (entry?.stamp?.machine ?? identity.machine) === identity.machine,
        );
      put(`timeline/${dayFileName(date)}`, maskMarkdown(formatDayFile(day)));
    } catch (error) {
      reporter.problem(dayFileName(date), error);
    }
  }
  const summaries = listFolder(join(paths.timeline, "sessions"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `sessions/${name}`);
  for (const name of [...listThreadFiles().map(threadFileName), ...summaries])
    put(`timeline/${name}`, maskMarkdown(readText(join(paths.timeline, name)) ?? ""));
}

/** Takes what has been forgotten since the last export out of files that would not otherwise be written again. */
function withdrawForgotten(archive: Archive, folder: string, marks: Record<string, unknown>, put: Put): void {
  const exported = readText(join(folder, "forgotten.txt"));
  if (joinLines(exported, readText(paths.forgotten)) === joinLines(exported)) return;
  const remove = (name: string): void => rmSync(join(folder, name), { force: true });
  for (const uid of Object.keys(marks)) {
    const name = `sessions/${fileOf(uid)}`;
    const session = findSession(archive, uid);
    // A session that the archive no longer knows is kept as far as it may be.
    if (session?.revision || getForgotten().sessions.has(uid)) {
      remove(name);
      delete marks[uid];
    } else if (!session?.started)
      put(
        name,
        maskJsonLines(
          (readText(join(folder, name)) ?? "").replace(/^\{"key":(\d+),"time":(\d+).*\n/gm, (line, key, time) =>
            isForgotten(Number(key), Number(time)) ? "" : line,
          ),
        ),
      );
  }
  for (const below of ["", "threads", "sessions"]) {
    for (const name of listFolder(join(folder, "timeline", below)).filter((name) => name.endsWith(".md"))) {
      if (!existsSync(join(paths.timeline, below, name))) remove(join("timeline", below, name));
    }
  }
  for (const name of listFolder(join(folder, "tasks")))
    put(`tasks/${name}`, maskJsonLines(readText(join(folder, "tasks", name)) ?? ""));
  remove("commits.jsonl");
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
