import type { Archive } from "../../lib/archive/archive.ts";
import { getProject, listPlaces } from "../../lib/archive/projects.ts";
import { EVERYTHING } from "../../lib/archive/scope.ts";
import { getSession } from "../../lib/archive/sessions.ts";
import { listSlots } from "../../lib/archive/slots.ts";
import { listClearedSince } from "../../lib/privacy/cleared-entries.ts";
import { findListedProjects, isListed, readProjectLists } from "../../lib/privacy/lists.ts";
import { getForgotten } from "../../lib/redact/forgotten.ts";
import { remember } from "../../lib/system/collections.ts";
import { isDeleted } from "../../lib/timeline/deleted.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
import type { PortablePlace } from "./format.ts";

export type EntryTest = (entry: { session?: string; from: number; project?: string | null }) => boolean;

export interface Exclusion {
  projects: number[];
  places: Set<number>;
  labels: string[];
  /** Those that touched an excluded project. */
  sessions: Set<string>;
  covers: EntryTest;
}

/** Gives each machine's export a test for entries that the user deleted, or that drew on what is forgotten or excluded. */
export function createRefusals(archive: Archive): (folder: string) => EntryTest {
  const wasDeleted = isDeleted();
  const { covers } = findExclusion(archive);
  const tests = new Map<string, EntryTest>();
  return (folder) => {
    const isForgotten = remember(tests, folder, () => createForgottenTest(folder));
    return (entry) => wasDeleted(entryKey(entry.session ?? "", entry.from)) || isForgotten(entry) || covers(entry);
  };
}

/** Returns a test for the entries in one machine's export that drew on what is forgotten. */
export function createForgottenTest(folder: string): EntryTest {
  const { sessions, before } = getForgotten();
  const cleared = listClearedSince(folder);
  return ({ session = "", from }) => from < before || sessions.has(session) || cleared.has(entryKey(session, from));
}

/** Returns a test for the entries that this machine's log still has, though another machine has forgotten them. */
export function createLingeringTest(): EntryTest {
  const { sessions, titles, before } = getForgotten();
  const wasDeleted = isDeleted();
  return ({ session = "", from }) =>
    from < before || sessions.has(session) || (titles.has(session) && wasDeleted(entryKey(session, from)));
}

export function isExcludedPlace(excluded: string[], { root, keys }: PortablePlace): boolean {
  return isListed(excluded, [root, ...keys]);
}

/** What was recorded of projects before they were excluded. */
export function findExclusion(archive: Archive): Exclusion {
  const { excluded } = readProjectLists();
  const projects = findListedProjects(archive, excluded);
  const labels = projects.map((project) => getProject(archive, project).label);
  const slots = (projects.length > 0 ? listSlots(archive, { ...EVERYTHING, projects }) : []).map(
    ({ session, from }) => ({
      uid: getSession(archive, session).uid,
      from,
    }),
  );
  const keys = new Set(slots.map(({ uid, from }) => entryKey(uid, from)));
  return {
    projects,
    places: new Set(listPlaces(archive).flatMap(({ id, project }) => (projects.includes(project) ? [id] : []))),
    labels,
    sessions: new Set(slots.map(({ uid }) => uid)),
    covers: ({ session = "", from, project }) =>
      keys.has(entryKey(session, from)) || labels.includes(project ?? "") || isListed(excluded, [project ?? ""]),
  };
}
