import { confirm, isCancel, multiselect, text } from "@clack/prompts";
import { type Config, SETTINGS } from "../config.ts";
import type { InstallOptions } from "./choices.ts";
import { type McpClient, nameOf } from "./mcp-clients.ts";
import type { InstallRecord } from "./record.ts";

/** Asks for the options that no flag gave. Pressing Enter keeps the current value. */
export async function askForOptions(
  given: InstallOptions,
  config: Config,
  record: InstallRecord,
): Promise<InstallOptions> {
  return {
    ...given,
    lang: given.lang ?? (await askSetting("Language of the summaries", "summaryLanguage", config)),
    bucketMin: given.bucketMin ?? (await askSetting("Minutes in each slot of the log", "bucketMinutes", config)),
    hook: given.hook ?? (await askYesNo("Look up past work when a prompt asks about it?", record.promptHook)),
    schedule: given.schedule ?? (await askYesNo("Sum up each day shortly after midnight?", record.schedule)),
  };
}

/** The agents that already have the server are preselected, so on a first install Enter chooses none. */
export async function askForClients(offered: McpClient[], registered: McpClient[]): Promise<McpClient[]> {
  const answer = await multiselect({
    message: "Which other agents may search your history, through MCP? What an agent reads is sent to its provider.",
    options: offered.map((client) => ({ value: client.agent, label: nameOf(client) })),
    initialValues: registered.map(({ agent }) => agent),
    required: false,
    output: process.stderr,
  });
  return isCancel(answer) ? cancel() : offered.filter(({ agent }) => answer.includes(agent));
}

export async function confirmPurge(question: string): Promise<void> {
  if (!(await askYesNo(question, false))) cancel();
}

async function askSetting(message: string, name: keyof Config, config: Config): Promise<string | undefined> {
  const { schema, expected } = SETTINGS[name];
  const answer = await text({
    message,
    placeholder: String(config[name]),
    defaultValue: String(config[name]),
    validate: (value) => (!value || schema.safeParse(value).success ? undefined : `Give ${expected}.`),
    output: process.stderr,
  });
  if (isCancel(answer)) cancel();
  return answer === String(config[name]) ? undefined : answer;
}

async function askYesNo(message: string, initialValue: boolean): Promise<boolean> {
  const answer = await confirm({ message, initialValue, output: process.stderr });
  return isCancel(answer) ? cancel() : answer;
}

function cancel(): never {
  throw new Error("Cancelled. Nothing was changed.");
}
