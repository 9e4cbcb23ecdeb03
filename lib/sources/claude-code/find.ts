import { type Dirent, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { hasCode } from "../../system/errors.ts";
import { unlessMissing } from "../../system/files.ts";
import { paths } from "../../system/paths.ts";
import { sessionOfName } from "../file-names.ts";
import type { Transcript } from "../source.ts";
import { isAgentFile, readParentSession } from "./agent-file.ts";

const EXTENSION = ".jsonl";
/** Workflows keep their agents in `subagents/workflows/<run>/`. The limit also ends a loop of symlinks. */
const MAX_SUBAGENT_DEPTH = 2;

export function findAll(): Transcript[] {
  return listEntries(paths.transcripts).flatMap(({ name }) => findInProject(pathIn(paths.transcripts, name)));
}

export function findSession(path: string): Transcript[] {
  const project = dirname(path);
  const session = sessionOfName(basename(path, EXTENSION));
  const entries = listEntries(project);
  const beside = findAgentsBeside(project, entries).filter((agent) => agent.session === session);
  const isInConflict = findMainFiles(project, entries).some((each) => each.session === session && each.isInConflict);
  return [
    { path, session, isInConflict },
    ...beside,
    ...findAgentsBelow(pathIn(project, session, "subagents"), session),
  ];
}

/** Main files come first, since an agent's file can replay its parent's records. */
function findInProject(project: string): Transcript[] {
  const entries = listEntries(project);
  const below = entries
    .filter((entry) => !entry.isFile() && existsSync(pathIn(project, entry.name, "subagents")))
    .flatMap(({ name }) => findAgentsBelow(pathIn(project, name, "subagents"), sessionOfName(name)));
  return findMainFiles(project, entries).concat(findAgentsBeside(project, entries), below);
}

function findMainFiles(project: string, entries: Dirent[]): Transcript[] {
  const files: Transcript[] = [];
  const inConflict = new Set<string>();
  for (const entry of entries) {
    if (!isTranscript(project, entry) || isAgentFile(entry.name)) continue;
    const name = entry.name.slice(0, -EXTENSION.length);
    const session = sessionOfName(name);
    if (session !== name) inConflict.add(session);
    files.push({ path: pathIn(project, entry.name), session, isInConflict: false });
  }
  if (inConflict.size > 0) for (const file of files) file.isInConflict = inConflict.has(file.session);
  return files;
}

/**
 * Claude Code 2.0 put subagents' files beside their session's. Only a file's content names its session, so that is read
 * lazily.
 */
function findAgentsBeside(project: string, entries: Dirent[]): Transcript[] {
  return entries
    .filter((entry) => isAgentFile(entry.name) && isTranscript(project, entry))
    .map(({ name }) => {
      const path = pathIn(project, name);
      let parent: string | undefined;
      return {
        path,
        get session(): string {
          parent ||= readParentSession(path);
          return parent || basename(name, EXTENSION);
        },
      };
    });
}

function findAgentsBelow(folder: string, session: string, depth = 0): Transcript[] {
  return listEntries(folder).flatMap((entry) => {
    const path = pathIn(folder, entry.name);
    if (isTranscript(folder, entry)) return isAgentFile(entry.name) ? [{ path, session }] : [];
    return entry.isFile() || depth === MAX_SUBAGENT_DEPTH ? [] : findAgentsBelow(path, session, depth + 1);
  });
}

function isTranscript(folder: string, entry: Dirent): boolean {
  if (!entry.name.endsWith(EXTENSION)) return false;
  if (!entry.isSymbolicLink()) return entry.isFile();
  const path = pathIn(folder, entry.name);
  return existsSync(path) && statSync(path).isFile();
}

/** One unreadable folder, such as `sudo claude` leaves behind, must not hide all the others. */
function listEntries(folder: string): Dirent[] {
  try {
    return unlessMissing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  } catch (error) {
    if (hasCode(error, "EACCES") || hasCode(error, "EPERM") || hasCode(error, "ELOOP")) return [];
    throw error;
  }
}

/**
 * A faster `join` that does not normalise. Cursors are stored by path, so a path must be spelled as a hook spells it.
 */
function pathIn(...parts: string[]): string {
  return parts.join(sep);
}
