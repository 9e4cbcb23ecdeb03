import { constants, existsSync, realpathSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { JSONPath } from "jsonc-parser";
import { isAllowed, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { readLink, updateFile } from "./footprint.ts";
import { appendMember, findNode, readSource, removeMember, replaceSource } from "./json-edit.ts";
import { type InstallRecord, readRecord, saveRecord } from "./record.ts";

/** Claude Code's settings.json while it is being edited. A null text stands for no file. */
export interface SettingsDraft {
  text: string | null;
  empty: InstallRecord["emptySettings"];
}

const BLANK_FILE = "file";

export function openSettings(): SettingsDraft {
  return { text: readText(paths.settings) ?? null, empty: { ...readRecord().emptySettings } };
}

export function saveSettingsDraft({ text, empty }: SettingsDraft): void {
  saveRecord({ emptySettings: empty });
  if (text === null) rmSync(paths.settings, { force: true });
  else updateFile(paths.settings, text);
}

export function requireWritableSettings(): void {
  const link = readLink(paths.settings);
  if (!existsSync(paths.settings)) {
    if (link) throw new Error(`${paths.settings} is a link to ${link}, which does not exist. Create that file first.`);
    return;
  }
  const folder = dirname(realpathSync(paths.settings));
  if (!isAllowed(folder, constants.W_OK))
    throw new Error(`${paths.settings} cannot be changed: ${folder} is read-only.`);
}

/** Appends to the list at `path`, making the list and the objects above it where they are missing. */
export function addToList(draft: SettingsDraft, path: string[], item: unknown): void {
  if (draft.text?.trim()) {
    draft.text = fillList(draft.text, path, item, draft.empty);
  } else {
    draft.empty = { [BLANK_FILE]: draft.text };
    draft.text = fillList("{}\n", path, item, {});
  }
}

/** Removes the value at `path`, and with it whatever was made only to hold it. */
export function removeValue(draft: SettingsDraft, path: JSONPath): void {
  const text = draft.text ?? "";
  const parent = path.slice(0, -1);
  const original = draft.empty[nameOf(parent)];
  if (findNode(text, parent)?.children?.length !== 1) draft.text = removeMember(text, path);
  else if (original) draft.text = replaceSource(text, parent, original);
  else if (parent.length > 0) removeValue(draft, parent);
  else draft.text = restoreBlankFile(draft);
}

function fillList(text: string, path: string[], item: unknown, empty: SettingsDraft["empty"]): string {
  const depth = path.findIndex((_, index) => !findNode(text, path.slice(0, index + 1)));
  const parent = depth === -1 ? path : path.slice(0, depth);
  const [key, ...below] = path.slice(parent.length);
  if (findNode(text, parent)?.children?.length === 0) empty[nameOf(parent)] = readSource(text, parent);
  if (key === undefined) return appendMember(text, parent, item);
  const value = below.reduceRight<unknown>((inner, name) => ({ [name]: inner }), [item]);
  return appendMember(text, parent, value, key);
}

function restoreBlankFile({ text, empty }: SettingsDraft): string | null {
  const original = empty[BLANK_FILE];
  const isLinkedSince = original === null && readLink(paths.settings) !== undefined;
  return original === undefined || isLinkedSince ? replaceSource(text ?? "", [], "{}") : original;
}

function nameOf(path: JSONPath): string {
  return `/${path.join("/")}`;
}
