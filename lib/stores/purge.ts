import { type Root, removeIn } from "./root.ts";
import { makeRule } from "./rule.ts";
import { STORES } from "./stores.ts";

/** Deletes all that ccrecall wrote. What the user wrote in the log stays, and so does any file that is not ours. */
export function purgeStores(onProblem: Root["onProblem"]): void {
  const root: Root = { machine: "", changes: [], onProblem };
  const rule = { ...makeRule([]), isPurge: true };
  for (const store of STORES) {
    if (store.holdsWriting) store.erase?.(root, rule);
    else removeIn(root, store.files(root));
  }
}
