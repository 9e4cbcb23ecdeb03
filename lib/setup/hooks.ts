import { isDeepStrictEqual } from "node:util";
import { paths } from "../system/paths.ts";
import { type HookEntry, listOurHooks, readHookFile, type WantedHook } from "./hook-entries.ts";
import { findNode } from "./json-edit.ts";
import { addToList, editSettings, removeValue, type SettingsDraft } from "./settings-file.ts";

/** Replaces our hooks in settings.json with these. A hook that is already correct keeps its position. */
export function setHooks(wanted: WantedHook[]): void {
  editSettings(paths.settings, "emptySettings", (draft) => {
    const present = listOurHooks(readHookFile());
    const kept = wanted.map((entry) => present.find((other) => isSameHook(entry, other)));
    const missing = wanted.filter((_, index) => !kept[index]);
    const outdated = present.filter((entry) => !kept.includes(entry));
    // New hooks are appended before old ones are removed, so that the JSON paths of the old ones stay valid.
    for (const { event, matcher, handler } of missing)
      addToList(draft, ["hooks", event], { matcher, hooks: [handler] });
    removeHooks(draft, outdated);
    if (wanted.length === 0) draft.empty = {};
  });
}

/** Removes the last hook first, so that the JSON paths of the earlier ones stay valid. */
export function removeHooks(draft: SettingsDraft, hooks: HookEntry[]): void {
  for (const { path } of hooks.toReversed()) removeValue(draft, isAlone(draft.text, path) ? path.slice(0, -2) : path);
}

function isSameHook(a: WantedHook, b: HookEntry): boolean {
  return a.event === b.event && a.matcher === b.matcher && isDeepStrictEqual(a.handler, b.handler);
}

/** Whether this is the only hook of its group, in which case the group and its matcher are removed too. */
function isAlone(text: string | null, path: HookEntry["path"]): boolean {
  return findNode(text ?? "", path.slice(0, -1))?.children?.length === 1;
}
