import type { Archive } from "../archive/archive.ts";
import { listSessionNotes } from "../archive/notes.ts";
import { getPlace } from "../archive/projects.ts";
import { abbreviateSession, countSessionEvents, getSession, type Session } from "../archive/sessions.ts";
import { toIso } from "../system/time.ts";
import { shorten } from "../text/shorten.ts";
import { resumeCommand } from "./resume.ts";

const TITLE_LENGTH = 120;

export interface SessionOverview {
  session: string;
  /** A unique start of the session's id, which commands show and accept. */
  id: string;
  agent: string | null;
  project: string | null;
  branch: string | null;
  cwd: string | null;
  title: string;
  time: string;
  end: string;
  prompts: number;
  toolCalls: number;
  succeededCalls: number;
  failedCalls: number;
  compacted: boolean;
  forkedFrom: string | null;
  resume: string | null;
}

/** A session that the archive knows only from a day file is described by its entries. */
export function describeSession(archive: Archive, session: Session): SessionOverview {
  const { firstPrompt, compactions, ...counts } = countSessionEvents(archive, session.id);
  const place = session.place === null ? undefined : getPlace(archive, session.place);
  const entries = place && firstPrompt ? [] : listSessionNotes(archive, session.id);
  return {
    session: session.uid,
    id: abbreviateSession(archive, session.uid),
    agent: session.agent,
    project: place?.label ?? entries[0]?.project ?? null,
    branch: place?.branch || entries[0]?.branch || null,
    cwd: place?.cwd ?? null,
    title: shorten(session.title ?? firstPrompt ?? entries[0]?.text ?? "", TITLE_LENGTH),
    time: toIso(session.started ?? entries[0]?.from ?? 0),
    end: toIso(session.ended ?? entries.at(-1)?.to ?? 0),
    ...counts,
    compacted: compactions > 0,
    forkedFrom: session.forkedFrom === null ? null : getSession(archive, session.forkedFrom).uid,
    resume: resumeCommand(archive, session),
  };
}
