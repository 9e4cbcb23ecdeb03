import { existsSync } from "node:fs";
import type { Archive } from "../archive/archive.ts";
import { getPlace } from "../archive/projects.ts";
import { listProjectFolders } from "../archive/repositories.ts";
import type { Session } from "../archive/sessions.ts";
import { AGENTS } from "../sources/agents.ts";
import { remember } from "../system/collections.ts";
import { commandInFolder, quoteForUser } from "../system/platform/user-shell.ts";

type Resumable = Pick<Session, "uid" | "agent" | "place">;

/**
 * The command changes to the folder that the session began in. If that is gone and the agent can resume elsewhere, it
 * uses another folder of the project.
 */
export function resumeCommand(archive: Archive, session: Resumable): string | null {
  return createResumeFinder(archive)(session);
}

/** Returns a `resumeCommand` for use on thousands of sessions, which checks each folder only once. */
export function createResumeFinder(archive: Archive): (session: Resumable) => string | null {
  const folders = new Map<number, { cwd: string; folder?: string }>();
  return ({ uid, agent, place }) => {
    const known = agent && AGENTS[agent];
    if (!known || place === null || known.canResume?.(uid) === false) return null;
    const { cwd, folder } = remember(folders, place, () => findFolder(archive, place));
    if (folder !== cwd && !known.resumesAnywhere) return null;
    const resume = `${known.resume} ${quoteForUser(uid)}`;
    return folder ? commandInFolder(folder, resume) : resume;
  };
}

function findFolder(archive: Archive, place: number): { cwd: string; folder?: string } {
  const { cwd, root, project } = getPlace(archive, place);
  return { cwd, folder: existsSync(cwd) ? cwd : [root, ...listProjectFolders(archive, project)].find(existsSync) };
}
