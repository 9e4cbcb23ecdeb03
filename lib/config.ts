import * as z from "zod/mini";
import { UsageError } from "./system/errors.ts";
import { paths } from "./system/paths.ts";
import { replaceFile } from "./system/replace-file.ts";
import { readStoredSettings } from "./system/stored-settings.ts";

/** The back ends, each with the model it uses unless told otherwise. */
const DEFAULT_MODELS = {
  claude: "haiku",
  ollama: "llama3.2",
  openai: "gpt-5-mini",
  gemini: "gemini-flash-latest",
  "gemini-cli": "flash",
  "qwen-cli": "default",
};
const BACKENDS = Object.keys(DEFAULT_MODELS) as BackendName[];

export const PROJECT_LISTS = ["excludedProjects", "privateProjects"] as const;

export const MASK = "********";

export type BackendName = keyof typeof DEFAULT_MODELS;

export interface Config {
  bucketMinutes: number;
  debounceMinutes: number;
  summaryLanguage: string;
  summaryBackend: BackendName;
  summaryModel: string;
  summaryUrl: string | null;
  /** As this process sees it. A call gets its key from `findKey`, which knows whose environment to trust. */
  summaryKey: string | null;
  claudeBin: string;
  dailyCallCap: number;
  excludedProjects: string[];
  privateProjects: string[];
  retentionDays: number | null;
  keepWrittenCode: boolean;
}

export type SettingName = keyof Config;

interface Setting<T> {
  variable?: string;
  expected: string;
  /** A refused value is not repeated in the error. */
  mayHoldSecret?: boolean;
  schema: z.ZodMiniType<T>;
}

const text = z.string().check(z.trim(), z.minLength(1));
const number = (isValid: (value: number) => boolean): z.ZodMiniType<number> =>
  z.pipe(z.union([z.number(), text]), z.coerce.number<string | number>().check(z.refine(isValid)));

const projects: Setting<string[]> = {
  expected: "a list of projects' names, remotes or folders",
  schema: z.union([
    z.array(text),
    z.pipe(
      text,
      z.transform((list) => list.split(/\s*,\s*/)),
    ),
  ]),
};

export const SETTINGS: { [Name in SettingName]: Setting<Config[Name]> } = {
  bucketMinutes: {
    variable: "CCRECALL_BUCKET_MINUTES",
    expected: "a divisor of 60 (1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30 or 60)",
    schema: number((minutes) => Number.isInteger(minutes) && minutes > 0 && 60 % minutes === 0),
  },
  debounceMinutes: {
    variable: "CCRECALL_DEBOUNCE_MINUTES",
    expected: "a number of minutes, 0 or more",
    schema: number((minutes) => minutes >= 0),
  },
  summaryLanguage: { variable: "CCRECALL_SUMMARY_LANG", expected: "a language, such as Korean", schema: text },
  summaryModel: { variable: "CCRECALL_SUMMARY_MODEL", expected: "a model, such as haiku", schema: text },
  // These two have no variable, so that no project's environment can change where text goes.
  summaryBackend: { expected: `one of ${BACKENDS.join(", ")}`, schema: z.enum(BACKENDS) },
  summaryUrl: {
    expected: "an http or https address with no password or query, such as http://127.0.0.1:1234/v1",
    mayHoldSecret: true,
    schema: text.check(
      z.regex(/^https?:\/\/[^\s@?#]+$/),
      z.refine((url) => URL.canParse(url)),
    ),
  },
  summaryKey: {
    variable: "CCRECALL_SUMMARY_KEY",
    expected: "an API key, in ASCII and without spaces",
    mayHoldSecret: true,
    schema: text.check(z.regex(/^[!-~]+$/)),
  },
  claudeBin: { variable: "CCRECALL_CLAUDE_BIN", expected: "the name or path of the claude program", schema: text },
  dailyCallCap: {
    expected: "a whole number of calls, 0 or more",
    schema: number((calls) => Number.isInteger(calls) && calls >= 0),
  },
  excludedProjects: projects,
  privateProjects: projects,
  retentionDays: {
    expected: "a whole number of days, 1 or more",
    schema: number((days) => Number.isInteger(days) && days >= 1),
  },
  keepWrittenCode: {
    expected: "true or false",
    schema: z.union([z.boolean(), z.stringbool({ truthy: ["true"], falsy: ["false"] })]),
  },
};

/** The settings in force: the environment, else config.json, else the defaults. */
export function loadConfig(): Config {
  const stored = readStoredSettings();
  const chosen = <Name extends SettingName>(name: Name): Config[Name] | undefined => {
    const { variable } = SETTINGS[name];
    if (variable && process.env[variable]) return checkSetting(name, process.env[variable], variable);
    return findStoredSetting(name, stored);
  };
  const bucketMinutes = chosen("bucketMinutes") ?? 15;
  const summaryBackend = chosen("summaryBackend") ?? "claude";
  return {
    bucketMinutes,
    debounceMinutes: chosen("debounceMinutes") ?? Math.max(2, Math.round(bucketMinutes / 3)),
    summaryLanguage: chosen("summaryLanguage") ?? "English",
    summaryBackend,
    summaryModel: chosen("summaryModel") ?? DEFAULT_MODELS[summaryBackend],
    summaryUrl: chosen("summaryUrl") ?? null,
    summaryKey: chosen("summaryKey") ?? null,
    claudeBin: chosen("claudeBin") ?? "claude",
    dailyCallCap: chosen("dailyCallCap") ?? 100,
    excludedProjects: chosen("excludedProjects") ?? [],
    privateProjects: chosen("privateProjects") ?? [],
    retentionDays: chosen("retentionDays") ?? null,
    keepWrittenCode: chosen("keepWrittenCode") ?? true,
  };
}

export function findStoredSetting<Name extends SettingName>(
  name: Name,
  stored: Record<string, unknown> = readStoredSettings(),
): Config[Name] | undefined {
  return stored[name] == null ? undefined : checkSetting(name, stored[name], `${name} in ${paths.config}`);
}

/** Merges changes into config.json. An undefined value returns that setting to its default. */
export function saveSettings(changes: Partial<Config>): void {
  replaceFile(paths.config, `${JSON.stringify({ ...readStoredSettings(), ...changes }, null, 2)}\n`);
}

/** `origin` says where the value came from: a flag, a variable or a file. */
export function checkSetting<Name extends SettingName>(name: Name, value: unknown, origin: string): Config[Name] {
  const { schema, expected, mayHoldSecret } = SETTINGS[name];
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new UsageError(`${origin} must be ${expected}${mayHoldSecret ? "" : `, but is ${JSON.stringify(value)}`}.`);
}
