import { join } from "node:path";
import * as z from "zod/mini";
import { readText } from "../system/files.ts";
import { parseJson } from "../system/json.ts";
import { readJsonFile } from "../system/json-file.ts";
import { paths } from "../system/paths.ts";
import { places } from "../system/places.ts";
import { normalizeNames } from "../system/platform/variables.ts";
import type { Variables } from "./provider.ts";

const envSchema = z.pipe(z.record(z.string(), z.coerce.string()), z.transform(normalizeNames<string>));
const settingsSchema = z.looseObject({ env: z.optional(envSchema) });

export type Settings = z.infer<typeof settingsSchema>;

/** The variables from the user's Claude Code settings, which override the shell's in every project. */
export function readUserEnv(): Variables {
  // Claude Code's own state file has an `env` too. If the file is damaged, that is for Claude Code to report.
  const state = settingsSchema.safeParse(parseJson(readText(places.claudeState)?.trim() ?? "")).data;
  return { ...state?.env, ...readSettings(paths.settings).env };
}

export function readProjectEnv(folder: string): Variables {
  return {
    ...readSettings(join(folder, ".claude/settings.json")).env,
    ...readSettings(join(folder, ".claude/settings.local.json")).env,
  };
}

/** Returns no settings if the file does not exist, and throws if it cannot be read. */
export function readSettings(path: string, read: (path: string) => unknown = readJsonFile): Settings {
  const settings = settingsSchema.safeParse(read(path) ?? {});
  if (!settings.success) throw new Error(`${path} must hold a JSON object, and its "env" must be one too.`);
  return settings.data;
}
