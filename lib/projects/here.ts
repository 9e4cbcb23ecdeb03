import type { Archive } from "../archive/archive.ts";
import { findProjectByKey } from "../archive/projects.ts";
import { type Checkout, inspectCheckout } from "./checkout.ts";
import { projectAt } from "./lookup.ts";

/** The project of the user's folder. If no session has run there, as in a new worktree or clone, git is asked. */
export function findProjectHere(archive: Archive, cwd: string): number | undefined {
  const known = projectAt(archive, cwd);
  if (known !== undefined) return known;
  const checkout = inspectCheckout(cwd);
  return checkout && findProjectOfCheckout(archive, checkout);
}

export function findProjectOfCheckout(archive: Archive, { remote, main }: Checkout): number | undefined {
  return (findProjectByKey(archive, remote ?? main) ?? findProjectByKey(archive, main))?.id;
}
