import { loadConfig, saveSettings } from "../../lib/config.ts";
import { rememberProvider } from "../../lib/model/environment.ts";
import { installApp } from "../../lib/setup/app.ts";
import { type InstallOptions, isOnTerminal, readSettingFlags } from "../../lib/setup/choices.ts";
import { rememberClaudeBin } from "../../lib/setup/claude-bin.ts";
import { spellCommand } from "../../lib/setup/command.ts";
import { listWantedHooks, readHookFile } from "../../lib/setup/hook-entries.ts";
import { setHooks } from "../../lib/setup/hooks.ts";
import { NAME_IS_TAKEN, readRegistration, setMcpServer } from "../../lib/setup/mcp-server.ts";
import { findPythonTool } from "../../lib/setup/python/find.ts";
import { moveIn } from "../../lib/setup/python/move-in.ts";
import { inheritSettings } from "../../lib/setup/python/settings.ts";
import { askForOptions } from "../../lib/setup/questions.ts";
import { readRecord, saveRecord } from "../../lib/setup/record.ts";
import { chooseScheduler } from "../../lib/setup/schedule/choose.ts";
import { requireWritable } from "../../lib/setup/settings-file.ts";
import { placeSkills } from "../../lib/setup/skill-folders.ts";
import { installSkills } from "../../lib/setup/skills.ts";
import { describeSetup } from "../../lib/setup/summary.ts";
import { messageOf, UsageError } from "../../lib/system/errors.ts";
import { paths } from "../../lib/system/paths.ts";
import { pathCommand } from "../../lib/system/platform/path-command.ts";
import { markTold } from "../../lib/system/warnings.ts";
import type { Context } from "../../workers/context.ts";
import { describeClients, offerToClients, readClientFlag, repairClients, setClients } from "./other-agents.ts";

type InForeground = (work: (context: Context) => Promise<void>) => Promise<void>;

const WITHOUT_JOB = "your next session does the daily work";

/** Installs, updates or repairs ccrecall. Input is validated before the first change is made. */
export async function install(given: InstallOptions, inForeground: InForeground): Promise<void> {
  checkPreconditions(given);
  const pythonTool = findPythonTool();
  const inherited = inheritSettings(pythonTool);
  const config = { ...loadConfig(), ...inherited.settings };
  const record = { ...readRecord(), ...inherited.choices };
  const skills = placeSkills();

  const mayAsk = !given.yes && isOnTerminal();
  const options = mayAsk ? await askForOptions(given, config, record) : given;
  const clients = readClientFlag(given.mcpFor) ?? (mayAsk ? await offerToClients() : undefined);
  const { hook = record.promptHook, schedule = record.schedule, mcp = record.mcp } = options;
  const settings = { ...inherited.settings, ...readSettingFlags(options) };

  rememberProvider();
  installApp();
  saveRecord({ promptHook: hook, schedule, mcp });
  if (Object.keys(settings).length > 0) saveSettings(settings);
  rememberClaudeBin();
  offerCommand();
  installSkills(skills, spellCommand());
  setHooks(listWantedHooks(hook));
  if (pythonTool) {
    const report = await moveIn(pythonTool, inherited);
    if (report) console.log(report);
    await indexLog(inForeground);
  }
  const mcpServer = await offerMcpServer(mcp);
  if (clients) setClients(clients);
  else repairClients();
  const dailyJob = await setDailyJob(schedule);
  console.log(
    describeSetup({
      skills,
      mcpServer,
      dailyJob,
      otherAgents: describeClients(),
      hasLoggedHistory: pythonTool !== undefined,
      syncsNext: given.sync,
    }),
  );
  markTold("history");
}

function checkPreconditions(options: InstallOptions): void {
  readSettingFlags(options);
  readClientFlag(options.mcpFor);
  if (/[\r\n]/.test(paths.claude)) {
    throw new UsageError(
      `A crontab cannot hold the line break in ${JSON.stringify(paths.claude)}. Use another folder.`,
    );
  }
  readHookFile();
  requireWritable(paths.settings);
}

/** Does the work of `sync --no-llm`, so that the Python tool's log can be searched at once. */
async function indexLog(inForeground: InForeground): Promise<void> {
  const { ingestAndLog, linkCommitsAndThreads } = await import("../../workers/tick.ts");
  await inForeground(async (context) => {
    await ingestAndLog(context);
    await linkCommitsAndThreads(context);
  });
}

/** A failure is only a warning: with a read-only home folder, everything works except the link on the PATH. */
function offerCommand(): void {
  try {
    pathCommand.add();
  } catch (error) {
    console.error(`The command was not linked: ${messageOf(error)}.`);
  }
}

/** Returns the server's state in words. Hooks and skills work without it, so a failure is only a warning. */
async function offerMcpServer(isWanted: boolean): Promise<string> {
  try {
    await setMcpServer(isWanted);
    if (!isWanted) return "off";
    return readRegistration() === "foreign" ? NAME_IS_TAKEN : "registered as ccrecall";
  } catch (error) {
    console.error(`The MCP server was not ${isWanted ? "registered" : "removed"}: ${messageOf(error)}`);
    return "unchanged";
  }
}

/** Returns the job's state in words. The worker does the same work, so a scheduler's failure is only a warning. */
async function setDailyJob(isWanted: boolean): Promise<string> {
  const scheduler = chooseScheduler();
  if (!scheduler) return `no scheduler here; ${WITHOUT_JOB}`;
  try {
    await (isWanted ? scheduler.addJob() : scheduler.removeJob());
    return isWanted ? `shortly after midnight, by ${scheduler.name}` : `off; ${WITHOUT_JOB}`;
  } catch (error) {
    console.error(`The daily job was not ${isWanted ? "scheduled" : "removed"}: ${messageOf(error)}.`);
    return `unchanged; ${WITHOUT_JOB}`;
  }
}
