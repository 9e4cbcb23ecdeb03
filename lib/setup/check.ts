import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../system/errors.ts";
import { paths } from "../system/paths.ts";
import { adviseOnPath } from "./command.ts";
import { listOurHooks, listWantedHooks, readHookFile } from "./hook-entries.ts";
import { NAME_IS_TAKEN, readRegistration } from "./mcp-server.ts";
import { places } from "./places.ts";
import { isPluginEnabled } from "./plugin.ts";
import { readRecord } from "./record.ts";
import { chooseScheduler } from "./schedule/choose.ts";
import { isProgram } from "./shell.ts";
import { isOurSkill, placeSkills } from "./skill-folders.ts";

export interface Check {
  name: string;
  ok: boolean;
  detail: string;
  fix?: string;
}

export type Finding = Omit<Check, "name">;

const REINSTALL = "Run `ccrecall install`.";

/** Whether what install set up is still in place, unless the plugin is used alone. Changes nothing. */
export async function checkSetup(): Promise<Check[]> {
  const plugin = await runCheck("Plugin", checkPlugin);
  if (plugin.ok && !existsSync(paths.app)) return [plugin];
  return Promise.all([
    runCheck("Hooks", checkHooks),
    runCheck("Skill", checkSkills),
    runCheck("MCP", checkMcpServer),
    runCheck("Daily job", checkDailyJob),
    runCheck("Command", checkCommand),
  ]);
}

/** `fix` is for an error that the check throws. */
export async function runCheck(
  name: string,
  check: () => Finding | Promise<Finding>,
  fix = "Put that right, then run `ccrecall doctor` again.",
): Promise<Check> {
  try {
    return { name, ...(await check()) };
  } catch (error) {
    return { name, ...fail(messageOf(error), fix) };
  }
}

function checkPlugin(): Finding {
  const isActive = isPluginEnabled() && readHookFile().disableAllHooks !== true;
  return { ok: isActive, detail: "gives the hooks, skills and MCP server" };
}

function checkHooks(): Finding {
  const settings = readHookFile();
  const present = listOurHooks(settings).map(({ event, handler }) => `${event} ${handler.command}`);
  const wanted = listWantedHooks(readRecord().promptHook);
  const missing = wanted.filter(({ event, handler }) => !present.includes(`${event} ${handler.command}`));
  if (missing.length > 0) return fail(`not registered: ${missing.map(({ event }) => event).join(", ")}`);

  if (!isProgram(places.launcher)) return fail(`${places.launcher} is missing or cannot be run`);
  const scripts = wanted.map(({ handler }) => / hook ([\w-]+) \|\|/.exec(handler.command ?? "")?.[1]);
  const lost = scripts.map((name) => join(places.currentApp, `js/${name}.cjs`)).find((path) => !existsSync(path));
  if (lost) return fail(`${lost} is missing`);

  if (settings.disableAllHooks === true) {
    return fail("registered, but all hooks are turned off", `Remove "disableAllHooks" from ${paths.settings}.`);
  }
  return pass(wanted.map(({ event }) => event).join(", "));
}

function checkSkills(): Finding {
  const names = placeSkills().map(({ name }) => name);
  const missing = names.filter((name) => !isOurSkill(name));
  if (missing.length > 0) return fail(`not installed: ${missing.join(", ")}`);
  return pass(names.map((name) => `/${name}`).join(", "));
}

function checkMcpServer(): Finding {
  if (!readRecord().mcp) return pass("turned off");
  const registration = readRegistration();
  if (registration === "foreign") return pass(NAME_IS_TAKEN);
  return registration === "ours" ? pass("registered as ccrecall") : fail(`not registered in ${places.claudeState}`);
}

async function checkDailyJob(): Promise<Finding> {
  if (!readRecord().schedule) return pass("turned off; the worker does the daily work");
  const scheduler = chooseScheduler();
  if (!scheduler) return pass("no cron or launchd here; the worker does the daily work");
  return (await scheduler.hasJob()) ? pass(`scheduled with ${scheduler.name}`) : fail(`not in ${scheduler.name}`);
}

function checkCommand(): Finding {
  const advice = adviseOnPath();
  if (!advice) return pass("ccrecall is on the PATH");
  return fail("this ccrecall is not on the PATH", isProgram(places.launcher) ? `Run: ${advice}` : REINSTALL);
}

function pass(detail: string): Finding {
  return { ok: true, detail };
}

function fail(detail: string, fix: string = REINSTALL): Finding {
  return { ok: false, detail, fix };
}
