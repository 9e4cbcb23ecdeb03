import type { Archive } from "../archive/archive.ts";
import type { StoredEvent } from "../archive/events.ts";
import { positionOfRow, sessionOfRow } from "../archive/ids.ts";
import { getPlace } from "../archive/projects.ts";
import { abbreviateSession, getSession } from "../archive/sessions.ts";
import { ownCommand } from "../system/own-command.ts";
import { formatMoment, toIso } from "../system/time.ts";
import { indent, joinFacts } from "../text/layout.ts";
import { listSome } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import type { MadeCommit } from "../turns/turns.ts";

const MAX_COMMITS = 3;

/** Where a piece of evidence comes from. */
export interface Citation {
  session: string | null;
  project: string | null;
  branch: string | null;
  time: string;
  /** The message's number in the session. */
  message: number | null;
  /** The command that shows it. */
  pointer: string;
}

/** A citation of a message or a tool call, as opposed to one of the log. */
export interface EventCitation extends Citation {
  session: string;
  project: string;
  message: number;
}

export function citeEvent(
  archive: Archive,
  { id, time, place }: Pick<StoredEvent, "id" | "time" | "place">,
): EventCitation {
  const { uid } = getSession(archive, sessionOfRow(id));
  const { label, branch } = getPlace(archive, place);
  const message = positionOfRow(id);
  const pointer = `${ownCommand()} show ${abbreviateSession(archive, uid)} --around ${message}`;
  return { session: uid, project: label, branch: branch || null, time: toIso(time), message, pointer };
}

/**
 * Formats a heading with the time and place, the labelled lines that have text, and the command that shows the source.
 */
export function formatCited(
  { time, project, branch, pointer }: Citation,
  lines: [label: string, text: string | null | false][],
  style: Style,
): string {
  const head = joinFacts([style.bold(formatMoment(Date.parse(time))), project && style.accent(project), branch]);
  const body = lines.flatMap(([label, text]) =>
    text ? indent(`${style.dim(`${label}:`)} ${text}`, "    ", style, "  ") : [],
  );
  return [indent(head, "  ", style, ""), ...body, `  ${style.dim(pointer)}`].join("\n");
}

/** The value of a line that lists commits. */
export function formatCommits(commits: MadeCommit[]): string {
  return listSome(
    commits.map(({ hash, subject }) => `${hash} ${subject}`),
    MAX_COMMITS,
    "; ",
  );
}

export function joinFindings(findings: string[], more: boolean, style: Style): string {
  return [...findings, ...(more ? [style.dim("There are more: raise --limit.")] : [])].join("\n\n");
}
