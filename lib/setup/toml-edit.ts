import { isDeepStrictEqual } from "node:util";
import { parse, stringify, TomlError } from "smol-toml";
import { asFields, type Fields } from "../system/json.ts";
import { BLANK_FILE, type SettingsDraft } from "./settings-file.ts";

// A TOML library rewrites the whole file and drops its comments. These edits add and remove whole lines instead, and
// use the library only to check that nothing else has changed.

type TablePath = [parent: string, name: string];

/** A line with the line break before it. */
const LINE = /(?:^|\r?\n)[^\r\n]*/g;

export function parseToml(file: string, text: string): Fields {
  try {
    return parse(text.replace(/^\uFEFF/, ""), { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Error(`${file} is not valid TOML on line ${error.line}. Correct that line.`);
  }
}

export function addTable(draft: SettingsDraft, [parent, name]: TablePath, value: unknown): void {
  const text = draft.text ?? "";
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const table = stringify({ [parent]: { [name]: value } })
    .trim()
    .replaceAll("\n", newline);
  if (draft.text === null) draft.empty[BLANK_FILE] = null;
  if (text === "") draft.text = table + newline;
  else draft.text = text + newline + (text.endsWith("\n") ? table + newline : newline + table);
  checkEdit(draft, text, [parent, name], true);
}

/** Removes the table and its subtables. Lines that hold only a comment stay. */
export function removeTable(draft: SettingsDraft, [parent, name]: TablePath): void {
  const text = draft.text ?? "";
  const header = new RegExp(String.raw`^\s*\[\s*["']?${parent}["']?\s*\.\s*["']?${name}["']?\s*[.\]]`);
  const kept: string[] = [];
  let isInside = false;
  for (const line of text.match(LINE) ?? []) {
    if (/^\s*\[/.test(line)) {
      isInside = header.test(line);
      if (isInside && kept.at(-1)?.trim() === "") kept.pop();
    }
    if (!isInside || /^\s*(?:#|$)/.test(line)) kept.push(line);
  }
  draft.text = header.test(text) ? kept.join("").replace(/^(?:\r?\n)+/, "") : kept.join("");
  checkEdit(draft, text, [parent, name], false);
  if (draft.text === "" && draft.empty[BLANK_FILE] === null) draft.text = null;
}

function checkEdit({ file, text }: SettingsDraft, original: string, [parent, name]: TablePath, isAdded: boolean): void {
  const split = (source: string): { hasTable: boolean; rest: Fields } => {
    const settings = parseToml(file, source);
    const { [name]: table, ...others } = asFields(settings[parent]);
    return { hasTable: table !== undefined, rest: { ...settings, [parent]: others } };
  };
  const wanted = { ...split(original), hasTable: isAdded };
  const refusal = `${file} does not give each of its "${parent}" a [table] of its own. Edit it by hand.`;
  try {
    if (isDeepStrictEqual(split(text ?? ""), wanted)) return;
  } catch (cause) {
    throw new Error(refusal, { cause });
  }
  throw new Error(refusal);
}
