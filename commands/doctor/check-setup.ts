import { existsSync } from "node:fs";
import { join } from "node:path";
import { locateInstalledProduct } from "../../lib/setup/app.ts";
import { type Check, type Finding, fail, pass, runCheck } from "../../lib/setup/check.ts";
import { adviseOnPath, spellCommand } from "../../lib/setup/command.ts";
import { listOurHooks, listWantedHooks, readHookFile, runsSameHook } from "../../lib/setup/hook-entries.ts";
import { NAME_IS_TAKEN, readRegistration } from "../../lib/setup/mcp-server.ts";
import { isPluginEnabled } from "../../lib/setup/plugin.ts";
import { readRecord } from "../../lib/setup/record.ts";
import { chooseScheduler } from "../../lib/setup/schedule/choose.ts";
import { isOurSkill, placeSkills } from "../../lib/setup/skill-folders.ts";
import { paths } from "../../lib/system/paths.ts";
import { places } from "../../lib/system/places.ts";
import { pathCommand } from "../../lib/system/platform/path-command.ts";
import { isProgram } from "../../lib/system/programs.ts";
import { checkHookPolicy, checkMcpPolicy } from "./check-policy.ts";

const REINSTALL = "Run `ccrecall install`.";

/** Checks that what `install` set up is still in place. If only the plugin is used, that is checked instead. */
export async function checkSetup(): Promise<Check[]> {
  const plugin = await runCheck("Plugin", checkPlugin);
  if (plugin.ok && !existsSync(paths.app)) return [await runCheck("Plugin", () => checkHookPolicy("plugin") ?? plugin)];
  return Promise.all([
    runCheck("Hooks", checkHooks),
    runCheck("Skill", checkSkills),
    runCheck("MCP", checkMcpServer),
    runCheck("Daily job", checkDailyJob),
    runCheck("Command", checkCommand),
  ]);
}

function checkPlugin(): Finding {
  const isActive = isPluginEnabled() && readHookFile().disableAllHooks !== true;
  return { ok: isActive, detail: "provides the hooks, skills and MCP server" };
}

function checkHooks(): Finding {
  const settings = readHookFile();
  const present = listOurHooks(settings);
  const wanted = listWantedHooks(readRecord().promptHook);
  const missing = wanted.filter((hook) => !present.some((entry) => runsSameHook(hook, entry)));
  if (missing.length > 0) return fail(`not registered: ${missing.map(({ event }) => event).join(", ")}`, REINSTALL);

  if (!isProgram(places.launcher)) return fail(`${places.launcher} is missing or cannot be run`, REINSTALL);
  const lost = wanted
    .map(({ name }) => join(locateInstalledProduct(), `js/${name}.cjs`))
    .find((path) => !existsSync(path));
  if (lost) return fail(`${lost} is missing`, REINSTALL);

  if (settings.disableAllHooks === true) {
    return fail("registered, but all hooks are turned off", `Remove "disableAllHooks" from ${paths.settings}.`);
  }
  return checkHookPolicy("install") ?? pass(wanted.map(({ event }) => event).join(", "));
}

function checkSkills(): Finding {
  const names = placeSkills().map(({ name }) => name);
  const missing = names.filter((name) => !isOurSkill(name));
  if (missing.length > 0) return fail(`not installed: ${missing.join(", ")}`, REINSTALL);
  return pass(names.map((name) => `/${name}`).join(", "));
}

function checkMcpServer(): Finding {
  if (!readRecord().mcp) return pass("turned off");
  const registration = readRegistration();
  if (registration === "foreign") return pass(NAME_IS_TAKEN);
  return registration === "ours"
    ? (checkMcpPolicy() ?? pass("registered as ccrecall"))
    : fail(`not registered in ${places.claudeState}`, REINSTALL);
}

async function checkDailyJob(): Promise<Finding> {
  if (!readRecord().schedule) return pass("turned off; the worker does the daily work");
  const scheduler = chooseScheduler();
  if (!scheduler) return pass("no scheduler here; the worker does the daily work");
  return (await scheduler.hasJob())
    ? pass(`scheduled with ${scheduler.name}`)
    : fail(`not in ${scheduler.name}`, REINSTALL);
}

function checkCommand(): Finding {
  const advice = adviseOnPath();
  if (!advice) return pass("ccrecall is on the PATH");
  // The installation of a second Claude Code folder cannot have the name, and no fix would change that.
  if (isProgram(places.launcher) && existsSync(places.command) && !pathCommand.leadsHere(places.command))
    return pass(`another program is named ccrecall, so run this one as ${spellCommand()}`);
  return fail("this ccrecall is not on the PATH", isProgram(places.launcher) ? `Run: ${advice}` : REINSTALL);
}
