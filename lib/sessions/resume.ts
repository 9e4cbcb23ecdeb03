import type { Archive } from "../archive/archive.ts";
import { getPlace } from "../archive/projects.ts";
import type { Session } from "../archive/sessions.ts";
import { AGENTS } from "../sources/agents.ts";
import { quoteShell } from "../system/shell.ts";

/** Agents find a session only from the folder that it began in. */
export function resumeCommand(archive: Archive, { uid, agent, place }: Session): string | null {
  const resume = agent && AGENTS[agent]?.resume;
  if (!resume || place === null) return null;
  return `cd ${quoteShell(getPlace(archive, place).cwd)} && ${resume} ${quoteShell(uid)}`;
}
