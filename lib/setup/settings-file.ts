import { constants, existsSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import type { JSONPath } from "jsonc-parser";
import { isAllowed, readLink, readText } from "../system/files.ts";
import { retryOnConcurrentSave, saveIfUnchanged } from "../system/replace-file.ts";
import { appendMember, findNode, readSource, removeMember, replaceSource } from "./json-edit.ts";
import { type InstallRecord, readRecord, saveRecord } from "./record.ts";

/** An agent's settings file while it is being edited. `text` is null if the file does not exist. */
export interface SettingsDraft {
  file: string;
  text: string | null;
  empty: InstallRecord["emptySettings"];
}

export const BLANK_FILE = "file";

/** Edits one of Claude Code's files, and saves the original text of its empty parts in the install record. */
export function editSettings(
  file: string,
  recordKey: "emptySettings" | "emptyState",
  edit: (draft: SettingsDraft) => void,
): void {
  const empty = editDraft(file, readRecord()[recordKey], edit);
  if (empty) saveRecord({ [recordKey]: empty });
}

/**
 * If the agent saves the file meanwhile, `edit` runs again on the new content. Returns the original text of the file's
 * empty parts, or undefined if nothing changed.
 */
export function editDraft(
  file: string,
  empty: SettingsDraft["empty"],
  edit: (draft: SettingsDraft) => void,
): SettingsDraft["empty"] | undefined {
  return retryOnConcurrentSave(() => {
    const original = readText(file);
    const draft = { file, text: original ?? null, empty: { ...empty } };
    edit(draft);
    if (draft.text === (original ?? null)) return undefined;
    saveIfUnchanged(file, original, draft.text ?? undefined);
    return draft.empty;
  });
}

export function requireWritable(file: string): void {
  const link = readLink(file);
  if (!existsSync(file)) {
    if (link) throw new Error(`${file} is a link to ${link}, which does not exist. Create that file first.`);
    return;
  }
  const folder = dirname(realpathSync(file));
  if (!isAllowed(folder, constants.W_OK)) throw new Error(`${file} cannot be changed: ${folder} is read-only.`);
}

/** Appends to the list at `path`, creating the list and its parent objects if they are missing. */
export function addToList(draft: SettingsDraft, path: string[], item: unknown): void {
  if (draft.text && findNode(draft.text, path)) draft.text = append(draft.text, path, item, draft.empty);
  else addValue(draft, path, [item]);
}

/** Sets `path`, which must have no value yet, creating its parent objects if they are missing. */
export function addValue(draft: SettingsDraft, path: string[], value: unknown): void {
  if (draft.text?.trim()) {
    draft.text = fillPath(draft.text, path, value, draft.empty);
  } else {
    draft.empty = { [BLANK_FILE]: draft.text };
    draft.text = fillPath("{}\n", path, value, {});
  }
}

/** Removes the value at `path`, and any parent that was created only to hold it. */
export function removeValue(draft: SettingsDraft, path: JSONPath): void {
  const text = draft.text ?? "";
  const parent = path.slice(0, -1);
  const original = draft.empty[nameOf(parent)];
  const shortened = removeMember(text, path);
  // What is left may hold other members, or comments that the user has added since.
  const left = withoutSpace(readSource(shortened, parent));
  if (original && left === withoutSpace(original)) draft.text = replaceSource(text, parent, original);
  else if (parent.length > 0 && (left === "{}" || left === "[]")) removeValue(draft, parent);
  else if (withoutSpace(shortened) === "{}") draft.text = restoreBlankFile(draft);
  else draft.text = shortened;
}

function withoutSpace(text: string): string {
  return text.replace(/\s/g, "");
}

function fillPath(text: string, path: string[], value: unknown, empty: SettingsDraft["empty"]): string {
  const depth = path.findIndex((_, index) => !findNode(text, path.slice(0, index + 1)));
  const [key, ...below] = path.slice(depth);
  const nested = below.reduceRight((inner, name) => ({ [name]: inner }), value);
  return append(text, path.slice(0, depth), nested, empty, key);
}

function append(text: string, parent: string[], value: unknown, empty: SettingsDraft["empty"], key?: string): string {
  if (findNode(text, parent)?.children?.length === 0) empty[nameOf(parent)] = readSource(text, parent);
  return appendMember(text, parent, value, key);
}

function restoreBlankFile({ file, text, empty }: SettingsDraft): string | null {
  const original = empty[BLANK_FILE];
  const isLinkedSince = original === null && readLink(file) !== undefined;
  return original === undefined || isLinkedSince ? replaceSource(text ?? "", [], "{}") : original;
}

function nameOf(path: JSONPath): string {
  return `/${path.join("/")}`;
}
