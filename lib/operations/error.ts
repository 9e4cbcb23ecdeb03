import type { Archive } from "../archive/archive.ts";
import { listSequel } from "../archive/failures.ts";
import { POSITIONS, sessionOfRow } from "../archive/ids.ts";
import { getPlace } from "../archive/projects.ts";
import { abbreviateSession, getSession } from "../archive/sessions.ts";
import { describeFix, FIX_SPAN, type Fix, findFix, nameCall, quoteCommand } from "../insight/errors/fix.ts";
import { keepFailure } from "../insight/errors/keep.ts";
import { findOccurrences, type Occurrence } from "../insight/errors/occurrences.ts";
import { signatureOf } from "../insight/errors/signature.ts";
import { listEditedFiles } from "../insight/turns.ts";
import { groupBy } from "../system/collections.ts";
import { UsageError } from "../system/errors.ts";
import { formatMoment, toIso } from "../system/time.ts";
import { indent, joinFacts } from "../text/layout.ts";
import { listSome, shorten } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import { FILTERS, readScope } from "./filters.ts";
import { count, defineOperation, words } from "./operation.ts";

const LINE_LENGTH = 220;
const MAX_FILES = 4;
/** How many of a session's occurrences are followed in search of a fix. */
const MAX_FOLLOWED = 5;
/** A fix in an older session comes before a newer one with none, among this many sessions. */
const MAX_COMPARED = 20;

export default defineOperation({
  input: {
    text: words("text", "the error as it was printed, or a part of it"),
    ...FILTERS,
    limit: count("at most this many sessions", 5),
  },
  examples: ['error "address already in use"', 'error "$(npm run build 2>&1)" --project acme-api'],
  async run({ text, limit, ...filters }, caller) {
    const signature = signatureOf(keepFailure(text));
    if (!signature.replace(/<\w+>|[\s:]/g, ""))
      throw new UsageError("That is only an exit code, a path or a number. Give some words of the error.");
    const found = findOccurrences(caller.archive, signature, await readScope(filters, caller));
    const sessions = [...groupBy(found, ({ event }) => sessionOfRow(event.id)).values()];
    const occurrences = sessions
      .slice(0, Math.max(limit, MAX_COMPARED))
      .map((ofSession) => describeSighting(caller.archive, ofSession))
      .sort((a, b) => Number(b.fix !== null) - Number(a.fix !== null))
      .slice(0, limit);
    return { signature, occurrences, more: sessions.length > limit };
  },
  text({ signature, occurrences, more }, style) {
    if (occurrences.length === 0)
      return indent(`No earlier occurrence of "${signature}", so no fix seen. A shorter part may match.`, "", style);
    const onward = more ? [style.dim("There are more: raise --limit.")] : [];
    return [...occurrences.map((each) => formatSighting(each, style)), ...onward].join("\n\n");
  },
});

/** One session's meeting with the error. */
interface Sighting {
  session: string;
  id: string;
  message: number;
  project: string;
  branch: string | null;
  time: string;
  count: number;
  source: "failed" | "printed" | "pasted";
  command: string | null;
  error: string;
  fix: { summary: string; files: string[]; commands: string[]; passed: string; message: number } | null;
  /** Without a fix: the files changed in the rest of that turn. */
  changedAfter: string[];
}

function describeSighting(archive: Archive, occurrences: Occurrence[]): Sighting {
  const { event, line, fix, changedAfter } = followToFix(archive, occurrences);
  const { uid } = getSession(archive, sessionOfRow(event.id));
  const { label, branch } = getPlace(archive, event.place);
  const isPasted = event.kind === "prompt";
  return {
    session: uid,
    id: abbreviateSession(archive, uid),
    message: event.id % POSITIONS,
    project: label,
    branch: branch || null,
    time: toIso(event.time),
    count: occurrences.length,
    source: isPasted ? "pasted" : event.outcome === "failed" ? "failed" : "printed",
    command: isPasted ? null : nameCall(event),
    error: shorten(line, LINE_LENGTH),
    fix: fix ? summarizeFix(fix) : null,
    changedAfter,
  };
}

/** The latest occurrence that was fixed, else the latest. */
function followToFix(archive: Archive, occurrences: Occurrence[]): Occurrence & { fix?: Fix; changedAfter: string[] } {
  for (const { event, line } of occurrences.filter(({ event }) => event.kind === "tool").slice(0, MAX_FOLLOWED)) {
    const fix = findFix(event, listSequel(archive, event.id, FIX_SPAN));
    if (fix) return { event, line, fix, changedAfter: [] };
  }
  const latest = occurrences[0] as Occurrence;
  const sequel = listSequel(archive, latest.event.id, FIX_SPAN);
  const end = sequel.findIndex(({ kind }) => kind === "prompt");
  return { ...latest, changedAfter: listEditedFiles(end < 0 ? sequel : sequel.slice(0, end)) };
}

function summarizeFix(fix: Fix): Sighting["fix"] {
  const { files, commands, passed } = fix;
  return { summary: describeFix(fix), files, commands, passed: nameCall(passed), message: passed.id % POSITIONS };
}

function formatSighting(sighting: Sighting, style: Style): string {
  const { id, message, project, branch, time, count, source, command, error, fix, changedAfter } = sighting;
  const head = joinFacts([
    formatMoment(Date.parse(time)),
    style.accent(project),
    branch,
    count > 1 && `${count} times`,
  ]);
  const verb = source === "failed" ? "failed" : "exited with 0 but printed";
  const after = changedAfter.length > 0 ? `; changed afterwards: ${listSome(changedAfter, MAX_FILES)}` : "";
  const lines = [
    `${command === null ? "In a prompt" : `${quoteCommand(command)} ${verb}`}: ${error}`,
    fix ? `${style.bold("Fix:")} ${fix.summary} (#${fix.message})` : `${style.bad("no fix seen")}${after}`,
    style.dim(`ccrecall show ${id} --around ${message}`),
  ];
  return `${indent(head, "", style)}\n${indent(lines.join("\n"), "  ", style)}`;
}
