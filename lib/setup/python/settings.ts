import { existsSync } from "node:fs";
import { type Config, checkSetting, SETTINGS, type SettingName } from "../../config.ts";
import { messageOf } from "../../system/errors.ts";
import { readText } from "../../system/files.ts";
import { places } from "../../system/places.ts";
import { findProgram } from "../../system/programs.ts";
import { readStoredSettings } from "../../system/stored-settings.ts";
import type { InstallRecord } from "../record.ts";
import type { PythonTool } from "./find.ts";
import { pythonPlaces } from "./places.ts";
import { readTaken } from "./taken.ts";

export interface Inheritance {
  settings: Partial<Config>;
  choices: Partial<InstallRecord>;
  /** The reason for each value that could not be used. */
  skipped: string[];
}

export const SETTINGS_KEY = "settings";

/**
 * The settings that both tools have, with their keys in the Python tool's config file. Its hook command sets them
 * through the same environment variables as ours.
 */
const SHARED: [SettingName, string?][] = [
  ["bucketMinutes", "BUCKET_MIN"],
  ["debounceMinutes", "DEBOUNCE_MIN"],
  ["summaryLanguage", "SUMMARY_LANG"],
  ["summaryModel"],
  ["claudeBin"],
];
const IN_COMMAND = /(?<!\S)(\w+)=((?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])*)/g;
const IN_FILE = /^\s*(?:export\s+)?(\w+)[ \t]*=(.*)/gm;

/** The Python tool's settings, except those that we already have. A value in its hook overrides its config file. */
export function inheritSettings(tool: PythonTool | undefined): Inheritance {
  const inheritance: Inheritance = { settings: {}, choices: {}, skipped: [] };
  if (!tool || readTaken().has(SETTINGS_KEY)) return inheritance;
  const inHook = readAssignments(tool.hooks.map(({ handler }) => handler.command).join("\n"), IN_COMMAND);
  const inFile = readAssignments(readText(pythonPlaces.config) ?? "", IN_FILE);
  const stored = readStoredSettings();
  for (const [name, key = ""] of SHARED.filter(([name]) => stored[name] == null)) {
    const { variable = "" } = SETTINGS[name];
    offer(inheritance, name, inFile.get(key), `${key} in ${pythonPlaces.config}`);
    offer(inheritance, name, inHook.get(variable), `${variable} in its hook`);
  }
  if (inFile.get("ENABLE_HOOK") === "0" && !existsSync(places.record)) inheritance.choices.promptHook = false;
  return inheritance;
}

function offer({ settings, skipped }: Inheritance, name: SettingName, value: string | undefined, origin: string): void {
  if (!value) return;
  try {
    if (name === "claudeBin" && !findProgram(value))
      skipped.push(`${origin} is ${JSON.stringify(value)}, which cannot be run.`);
    else Object.assign(settings, { [name]: checkSetting(name, value, origin) });
  } catch (error) {
    skipped.push(messageOf(error));
  }
}

function readAssignments(text: string, pattern: RegExp): Map<string, string> {
  return new Map([...text.matchAll(pattern)].map(([, key = "", value = ""]) => [key, unquote(value.trim())]));
}

function unquote(value: string): string {
  return value.replace(
    /'([^']*)'|"([^"]*)"|\\(.)|\s+#.*/g,
    (_, single, double, escaped) => single ?? double ?? escaped ?? "",
  );
}
