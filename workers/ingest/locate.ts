import type { Archive } from "../../lib/archive/archive.ts";
import { findLastEvent } from "../../lib/archive/events.ts";
import { ensurePlace, findPlaceByCwd, getPlace, type Place } from "../../lib/archive/projects.ts";
import type { Session } from "../../lib/archive/sessions.ts";
import { type Checkout, guessWorktree, inspectCheckout } from "../../lib/projects/checkout.ts";
import { identifyProject } from "../../lib/projects/identify.ts";
import { redact } from "../../lib/redact/redact.ts";
import type { Occasion } from "../../lib/sources/event.ts";
import { remember } from "../../lib/system/collections.ts";
import { MINUTE } from "../../lib/system/time.ts";

const GIT_ANSWERS_LAST = MINUTE;
const NOWHERE = "/";

let inspected = { since: 0, checkouts: new Map<string, Checkout | undefined>() };

/** Returns a function that gives the place of each of a session's events, in turn. */
export function createLocator(archive: Archive, session: Session): (occasion: Partial<Occasion>) => Place {
  const latest = findLastEvent(archive, session.id)?.place;
  let current = latest === undefined ? undefined : getPlace(archive, latest);
  return ({ cwd, branch }) => {
    const folder = cwd ?? current?.cwd ?? NOWHERE;
    const head = branch ?? (cwd === undefined ? current?.branch : undefined) ?? "";
    if (current?.cwd !== folder || current.branch !== head) {
      const { root, project } = resolveFolder(archive, redact(folder), session);
      current = ensurePlace(archive, redact(folder), redact(head), root, project);
    }
    return current;
  };
}

/** Git knows best. For a folder that is gone or no repository, what was stored or what its path shows has to do. */
function resolveFolder(archive: Archive, cwd: string, session: Session): { root: string; project: number } {
  const identify = (checkout: Checkout) => ({ root: checkout.root, project: identifyProject(archive, checkout).id });
  const checkout = inspectOnce(cwd);
  if (checkout) return identify(checkout);
  const stored = findPlaceByCwd(archive, cwd);
  if (stored) return stored;
  const worktree = guessWorktree(cwd);
  if (worktree) return identify(worktree);
  const start = session.place === null ? undefined : getPlace(archive, session.place);
  return start && cwd.startsWith(`${start.root}/`) ? start : identify({ root: cwd, main: cwd });
}

function inspectOnce(cwd: string): Checkout | undefined {
  if (Date.now() - inspected.since > GIT_ANSWERS_LAST) inspected = { since: Date.now(), checkouts: new Map() };
  return remember(inspected.checkouts, cwd, () => inspectCheckout(cwd));
}
