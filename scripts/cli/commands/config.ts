import { Argument, type Command } from "commander";
import {
  type Config,
  checkSetting,
  loadConfig,
  MASK,
  PROJECT_LISTS,
  SETTINGS,
  type SettingName,
  saveSettings,
} from "../../../lib/config.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { paths } from "../../../lib/system/paths.ts";
import { readStoredSettings } from "../../../lib/system/stored-settings.ts";
import { formatTable } from "../../../lib/text/layout.ts";
import { suggest } from "../suggest.ts";
import { addExamples, print, printJson, say, sayAside, stdoutStyle } from "../terminal.ts";

const NAMES = Object.keys(SETTINGS) as SettingName[];
const BACKEND_SETTINGS: SettingName[] = ["summaryModel", "summaryUrl", "summaryKey"];

export default function define(command: Command): void {
  addExamples(command, ["config", "config set summaryLanguage Korean", "config unset bucketMinutes"])
    .option("--json", "print JSON")
    .action(({ json }: { json?: boolean }) => (json ? printJson(loadMaskedConfig()) : print(describeSettings())));
  addSettingCommand(command, "get", "print one setting", "get bucketMinutes")
    .option("--json", "print JSON")
    .action((name: SettingName, { json }: { json?: boolean }) => {
      const value = loadMaskedConfig()[name];
      if (json) printJson(value ?? null);
      else print(String(value ?? ""));
    });
  addSettingCommand(command, "set", "change a setting", "set summaryLanguage Korean")
    .argument("<value...>", "its new value")
    .action((name: SettingName, value: string[]) =>
      PROJECT_LISTS.some((list) => list === name) ? changeList(name, value) : change(name, value.join(" ")),
    );
  addSettingCommand(command, "unset", "return a setting to its default", "unset bucketMinutes").action(
    (name: SettingName) => change(name),
  );
}

function addSettingCommand(config: Command, name: string, summary: string, example: string): Command {
  const setting = new Argument("<setting>", "its name").choices(NAMES).argParser(findSetting);
  return addExamples(config.command(name), [`config ${example}`])
    .description(summary)
    .addArgument(setting);
}

async function changeList(name: SettingName, words: string[]): Promise<void> {
  const { openForReading } = await import("../../../lib/archive/archive.ts");
  const { readTypedList } = await import("../../../lib/privacy/typed-list.ts");
  const { listMatches, NO_MATCH_ADVICE } = await import("../../../workers/ingest/list-matches.ts");
  const { saveListings } = await import("../../../lib/privacy/save-listings.ts");
  const items = readTypedList(words, process.cwd());
  const { isHashed } = await import("../../../lib/privacy/hashed-items.ts");
  // The user cannot read the items that an import added, so they stay unless the new list is empty or names some.
  const stored = [readStoredSettings()[name]].flat().map(String);
  const keepsHashed = items.length > 0 && !items.some((item) => isHashed(item));
  const kept = keepsHashed ? stored.filter((item) => isHashed(item)) : [];
  change(name, items.length > 0 ? [...items, ...kept] : "");
  if (kept.length > 0)
    sayAside(`The hashed items came from an import, and were kept. \`ccrecall config unset ${name}\` removes them.`);
  const archive = openForReading();
  const matches = listMatches(archive, items);
  saveListings(archive);
  for (const [item, found] of matches) say(`${item} matches ${found.join(", ") || "no project so far"}.`);
  if ([...matches.values()].some((found) => found.length === 0)) sayAside(NO_MATCH_ADVICE);
}

function change(name: SettingName, value?: string | string[]): void {
  const checked = value === undefined ? undefined : checkSetting(name, value, name);
  // A key that was meant for one vendor must not go to the next.
  const leavesBackend = name === "summaryBackend" && checked !== (readStoredSettings()[name] ?? checked);
  const dropped = leavesBackend ? BACKEND_SETTINGS.filter((each) => each in readStoredSettings()) : [];
  saveSettings({ ...Object.fromEntries(dropped.map((each) => [each, undefined])), [name]: checked });
  if (dropped.length > 0)
    sayAside(`These settings were unset, because they were for the previous back end: ${dropped.join(", ")}.`);
  if (name === "keepWrittenCode" && checked === false)
    sayAside("The next sync removes the code that is already stored.");
  const variable = overridingVariable(name);
  say(
    variable
      ? `Saved, but ${variable} overrides it in this shell.`
      : `${name} is now ${loadMaskedConfig()[name] ?? "unset"}.`,
  );
}

function loadMaskedConfig(): Config {
  const config = loadConfig();
  return { ...config, summaryKey: config.summaryKey && MASK };
}

function describeSettings(): string {
  const config = loadMaskedConfig();
  const stored = readStoredSettings();
  const style = stdoutStyle();
  const columns = [
    { title: "setting", cell: (name: SettingName) => name },
    {
      title: "from",
      cell: (name: SettingName) => overridingVariable(name) ?? (name in stored ? "config.json" : "default"),
    },
    { title: "value", cell: (name: SettingName) => String(config[name] ?? "") },
  ];
  return `${formatTable(NAMES, columns, style)}\n\n${style.dim(paths.config)}`;
}

function overridingVariable(name: SettingName): string | undefined {
  const { variable } = SETTINGS[name];
  return variable && process.env[variable] ? variable : undefined;
}

function findSetting(typed: string): SettingName {
  const name = NAMES.find((each) => each.toLowerCase() === typed.toLowerCase().replace(/[-_]/g, ""));
  if (!name)
    throw new UsageError(`There is no setting "${typed}".${suggest(typed, NAMES)} \`ccrecall config\` lists them.`);
  return name;
}
