import { existsSync, statSync } from "node:fs";
import type { Archive } from "../../lib/archive/archive.ts";
import { findLastEvent } from "../../lib/archive/events.ts";
import {
  ensurePlace,
  findPlaceByCwd,
  findProjectByKey,
  getPlace,
  listProjects,
  type Place,
} from "../../lib/archive/projects.ts";
import type { Session } from "../../lib/archive/sessions.ts";
import type { EventMeta } from "../../lib/events/event.ts";
import { isListed } from "../../lib/privacy/lists.ts";
import { type Checkout, guessWorktree, inspectCheckout } from "../../lib/projects/checkout.ts";
import { identifyProject } from "../../lib/projects/identify.ts";
import { redact } from "../../lib/redact/redact.ts";
import { remember } from "../../lib/system/collections.ts";
import { isInside, listAncestors } from "../../lib/system/folders.ts";
import { MINUTE } from "../../lib/system/time.ts";

const GIT_ANSWERS_LAST = MINUTE;
const NOWHERE = "/";

let inspected = { since: 0, checkouts: new Map<string, Checkout | undefined>() };

/** Returns a function that gives the place of each of a session's events, in turn; undefined in an excluded project. */
export function createLocator(
  archive: Archive,
  session: Session,
  excluded: string[],
): (eventMeta: Partial<EventMeta>) => Place | undefined {
  const latest = findLastEvent(archive, session.id)?.place;
  let place = latest === undefined ? undefined : getPlace(archive, latest);
  let current = excluded.length === 0 && place ? { cwd: place.cwd, branch: place.branch } : undefined;
  return ({ cwd, branch }) => {
    const folder = cwd ?? current?.cwd ?? place?.cwd ?? NOWHERE;
    const head = branch ?? (cwd === undefined ? (current ?? place)?.branch : undefined) ?? "";
    if (current?.cwd !== folder || current.branch !== head) {
      const checkout = resolveFolder(archive, folder, session);
      const isExcluded =
        excluded.length > 0 && isListed(excluded, [checkout.root, ...namesOfCheckout(archive, checkout, folder)]);
      place = isExcluded ? undefined : placeIn(archive, checkout, folder, head);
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
  const checkout = inspectOnce(nearest ?? NOWHERE);
  // What is gone, or in no repository, may have been one.
  const guesses = ancestors.filter((each) => !checkout || !existsSync(each)).map((root) => ({ root, main: root }));
  return [...(checkout ? [checkout] : []), ...guesses.reverse()].find((each) =>
    isListed(list, [each.root, ...keysOfCheckout(archive, each)]),
  );
}

export function placeIn(archive: Archive, checkout: Checkout | Place, cwd: string, branch: string): Place {
  const project =
    "project" in checkout
      ? checkout.project
      : identifyProject(archive, {
          ...checkout,
          main: redact(checkout.main),
          remote: checkout.remote && redact(checkout.remote),
        }).id;
  return ensurePlace(archive, redact(cwd), redact(branch), redact(checkout.root), project);
}

/** Git knows best. For a folder that is gone or no repository, what was stored or what its path shows has to do. */
function resolveFolder(archive: Archive, cwd: string, session: Session): Checkout | Place {
  const start = session.place === null ? undefined : getPlace(archive, session.place);
  const below = start && cwd !== start.root && isInside(cwd, start.root) ? start : undefined;
  return (
    inspectOnce(cwd) ?? findPlaceByCwd(archive, redact(cwd)) ?? guessWorktree(cwd) ?? below ?? { root: cwd, main: cwd }
  );
}

/** Where git cannot say which repository a folder is in, any folder above it may be the one. */
function namesOfCheckout(archive: Archive, checkout: Checkout | Place, cwd: string): (string | undefined)[] {
  return [...keysOfCheckout(archive, checkout), ...(inspectOnce(cwd) ? [] : listAncestors(cwd))];
}

function keysOfCheckout(archive: Archive, checkout: Checkout | Place): (string | undefined)[] {
  const project =
    "project" in checkout ? checkout.project : (findProjectByKey(archive, checkout.remote ?? checkout.main)?.id ?? 0);
  const keys = (project && listProjects(archive).find(({ id }) => id === project)?.keys) || [];
  return [...keys, ...("main" in checkout ? [checkout.main, checkout.remote] : [])];
}

function inspectOnce(cwd: string): Checkout | undefined {
  if (Date.now() - inspected.since > GIT_ANSWERS_LAST) inspected = { since: Date.now(), checkouts: new Map() };
  return remember(inspected.checkouts, cwd, () => inspectCheckout(cwd));
}
