import { constants, existsSync, statSync } from "node:fs";
import type { Archive } from "../../lib/archive/archive.ts";
import { findLastEvent } from "../../lib/archive/events.ts";
import {
  addAliases,
  assignKey,
  ensurePlace,
  findPlaceByCwd,
  findProjectByKey,
  getPlace,
  getProject,
  listAllNames,
  listProjects,
  type Place,
} from "../../lib/archive/projects.ts";
import type { Session } from "../../lib/archive/sessions.ts";
import type { EventMeta } from "../../lib/events/event.ts";
import { findFormerListing, noteListing } from "../../lib/privacy/listed-folders.ts";
import { type ProjectLists, readProjectLists } from "../../lib/privacy/lists.ts";
import { followLinks, isListed, isRepositoryTop, mayBeFolder } from "../../lib/privacy/match.ts";
import { listFormerOwners } from "../../lib/privacy/owners.ts";
import {
  type Checkout,
  guessWorktree,
  inspectCheckout,
  refuseUnknownRepository,
  UnknownRepositoryError,
} from "../../lib/projects/checkout.ts";
import { readFolderId } from "../../lib/projects/folder-id.ts";
import { identifyProject } from "../../lib/projects/identify.ts";
import { redact } from "../../lib/redact/redact.ts";
import { remember } from "../../lib/system/collections.ts";
import { isAllowed } from "../../lib/system/files.ts";
import { dirname, listAncestors, pathBelow } from "../../lib/system/folders.ts";
import { MINUTE } from "../../lib/system/time.ts";
import { traceGoneFolder } from "./gone-folder.ts";

const GIT_ANSWERS_LAST = MINUTE;
const NOWHERE = "/";

/** A stored place, or a checkout. `owner` is what a folder that is gone was a part of. */
type Found = Place | (Checkout & { owner?: Checkout | Place });

let inspected = { since: 0, checkouts: new Map<string, Checkout | undefined>() };

/** Returns a function that gives the place of each of a session's events, in turn; undefined in an excluded project. */
export function createLocator(
  archive: Archive,
  session: Session,
  lists: ProjectLists,
): (eventMeta: Partial<EventMeta>) => Place | undefined {
  const latest = findLastEvent(archive, session.id)?.place;
  let place = latest === undefined ? undefined : getPlace(archive, latest);
  let current = lists.excluded.length === 0 && place ? { cwd: place.cwd, branch: place.branch } : undefined;
  return ({ cwd, branch }) => {
    const folder = cwd ?? current?.cwd ?? place?.cwd ?? NOWHERE;
    const head = branch ?? (cwd === undefined ? (current ?? place)?.branch : undefined) ?? "";
    if (current?.cwd !== folder || current.branch !== head) {
      place = placeUnlessExcluded(archive, lists, resolveFolder(archive, folder, head, session), folder, head);
      current = { cwd: folder, branch: head };
    }
    return place;
  };
}

/** The checkout on the list that holds this file or folder, whether or not a session ever stood in it. */
export function findListedCheckout(archive: Archive, path: string, list: string[]): Checkout | undefined {
  if (list.length === 0) return undefined;
  const ancestors = listAncestors(path);
  const nearest = ancestors.find((each) => existsSync(each) && statSync(each).isDirectory());
  // Git never answers for another user's repository, such as one in /etc, so a session that looks there cannot wait.
  const tops = ancestors.filter((each) => isRepositoryTop(each) && (inspectOnce(each) || isOurs(each)));
  const checkout = tops.length > 0 ? askAbout(archive, nearest ?? NOWHERE) : inspectOnce(nearest ?? NOWHERE);
  // What is gone, or in no repository, may have been one.
  const guesses = ancestors.filter((each) => !checkout || !existsSync(each)).map((root) => ({ root, main: root }));
  const candidates = [...(checkout ? [checkout] : []), ...inspectTops(archive, tops), ...guesses.reverse()];
  return candidates.find((each) => isCheckoutListed(archive, list, each));
}

export function placeIn(archive: Archive, found: Found, cwd: string, branch: string): Place {
  return ensurePlace(archive, redact(cwd), redact(branch), redact(found.root), projectOf(archive, found));
}

/** A submodule or a deleted worktree belongs to its owner, unless it is private and the owner may not be. */
function projectOf(archive: Archive, found: Found): number {
  if ("project" in found) return found.project;
  const checkout = { ...found, main: redact(found.main), remote: found.remote && redact(found.remote) };
  const secret = readProjectLists().private;
  const owner = found.owner ?? (found.superproject ? inspectOnce(found.superproject) : undefined);
  const ownerId = owner && projectOf(archive, owner);
  const holder = findProjectByKey(archive, checkout.main)?.id;
  if (ownerId && (holder ? holder === ownerId : !isCheckoutListed(archive, secret, found))) {
    // Git's commits are read from a project's folders, so a submodule's becomes one of them.
    if (found.superproject) assignKey(archive, checkout.main, ownerId);
    addAliases(archive, ownerId, [checkout.remote ?? checkout.main]);
    return ownerId;
  }
  const { id } = identifyProject(archive, checkout);
  // Readers go by a project's names, and a folder that was renamed before it was first read has lost the listed one.
  const item = findFormerListing(archive, secret, found.main);
  if (item && !isListed([item], namesOfCheckout(archive, found))) addAliases(archive, id, [item]);
  return id;
}

/** Git knows best. For a folder that is gone or no repository, what was stored or what its path shows has to do. */
function resolveFolder(archive: Archive, cwd: string, branch: string, session: Session): Found {
  const start = session.place === null ? undefined : getPlace(archive, session.place);
  const below = start && pathBelow(start.root, cwd) ? start : undefined;
  const known = askAbout(archive, cwd) ?? findPlaceByCwd(archive, redact(cwd)) ?? guessWorktree(cwd) ?? below;
  if (known) return known;
  const { root = cwd, owner } = traceGoneFolder(archive, cwd, branch, { id: session.id, start }) ?? {};
  if (!owner) return { root, main: cwd, folderId: readFolderId(cwd) };
  return { root, main: cwd, owner: typeof owner === "string" ? askAbout(archive, owner) : owner };
}

function placeUnlessExcluded(
  archive: Archive,
  lists: ProjectLists,
  checkout: Found,
  cwd: string,
  branch: string,
): Place | undefined {
  if (lists.excluded.length + lists.private.length === 0) return placeIn(archive, checkout, cwd, branch);
  // Behind a closed folder, a repository would look like one that is gone.
  const nearest = listAncestors(cwd).find(existsSync);
  if (nearest && "main" in checkout && !isAllowed(nearest, constants.X_OK)) throw new UnknownRepositoryError(cwd);
  const hasRemote = "project" in checkout && getProject(archive, checkout.project).remote;
  const former = inspectTops(archive, hasRemote ? [] : listFormerOwners(cwd, branch));
  const around = inspectTops(archive, listAncestors(dirname(checkout.root)));
  // Where git cannot say which repository a folder is in, any folder above it may be the one.
  const guesses = inspectOnce(cwd) ? [] : [cwd, followLinks(cwd)].flatMap(listAncestors);
  const owners = "main" in checkout && checkout.owner ? [checkout.owner] : [];
  const isExcluded = [checkout, ...owners, ...around, ...former].some((each) =>
    isCheckoutListed(archive, lists.excluded, each),
  );
  if (isExcluded || isListed(lists.excluded, guesses)) return undefined;

  // Readers start no git, so the archive has to know the private repository around a submodule.
  const isPrivate = (each: Checkout): boolean => isCheckoutListed(archive, lists.private, each);
  for (const each of around.filter(isPrivate)) placeIn(archive, each, each.root, "");
  const owner = former.find(isPrivate);
  return placeIn(archive, owner ? { ...owner, root: checkout.root } : checkout, cwd, branch);
}

/** The checkouts whose tops are among these folders. */
function inspectTops(archive: Archive, folders: string[]): Checkout[] {
  return folders.filter(isRepositoryTop).map((root) => askAbout(archive, root) ?? { root, main: root });
}

function isOurs(folder: string): boolean {
  // Windows has no user ids, and reports 0 for every folder.
  return statSync(folder).uid === (process.getuid?.() ?? 0);
}

function isCheckoutListed(archive: Archive, list: string[], found: Found): boolean {
  if (list.length === 0) return false;
  const names = [found.root, followLinks(found.root), ...namesOfCheckout(archive, found)];
  const folder = "main" in found ? found.main : found.root;
  const items = list.filter((item) => isListed([item], names));
  for (const item of items) {
    const above = mayBeFolder(item) ? listAncestors(folder).filter((each) => isListed([item], [each])) : [];
    for (const each of [folder, ...above]) noteListing(archive, readFolderId(each), item);
  }
  return items.length > 0 || findFormerListing(archive, list, folder) !== undefined;
}

/** Its own folder and remote, and the names of its project. */
function namesOfCheckout(archive: Archive, found: Found): (string | undefined)[] {
  const own = "main" in found ? [found.main, found.remote] : [];
  const id = "project" in found ? found.project : findProjectByKey(archive, found.remote ?? found.main)?.id;
  const project = id && listProjects(archive).find((each) => each.id === id);
  return [...own, ...(project ? listAllNames(project) : [])];
}

/** Throws if there is a repository of which neither git nor the archive can tell. */
function askAbout(archive: Archive, folder: string): Checkout | undefined {
  const checkout = inspectOnce(folder);
  if (!checkout && !findPlaceByCwd(archive, redact(folder))) refuseUnknownRepository(folder);
  return checkout;
}

function inspectOnce(cwd: string): Checkout | undefined {
  if (Date.now() - inspected.since > GIT_ANSWERS_LAST) inspected = { since: Date.now(), checkouts: new Map() };
  return remember(inspected.checkouts, cwd, () => inspectCheckout(cwd));
}
