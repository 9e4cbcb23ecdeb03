import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { InstalledFor } from "./current-app.ts";

// This becomes bin/ccrecall.cjs, which does on Windows what the shell script bin/ccrecall does elsewhere. It imports
// none of our code, which would read CLAUDE_CONFIG_DIR before it is set here.

type Install = InstalledFor & { version: string };

const OUR_HOOK = /app\\\\current\\\\bin\\\\ccrecall\.cjs",\s*"hook"/;

const ownFolder = resolve(import.meta.dirname, "..");
const ownInstall = readInstall(ownFolder);
const config = ownInstall?.config ?? (process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"));
const app = ownInstall ? ownFolder : join(config, "ccrecall/app/current");
const pluginNote = join(config, "plugins/data/ccrecall-ccrecall/root");

launch(readArguments());

function launch(args: string[]): void {
  const [command, hook] = args;
  if (command === "hook" && !ownInstall) {
    if (hook === "session-start") leavePluginNote();
    // If ccrecall is also installed, the plugin's hooks do nothing.
    if (readInstall(app) && OUR_HOOK.test(readNote(join(config, "settings.json")))) return;
  }
  const isSetup = command === "install" || command === "uninstall";
  if (isSetup) refuseOtherConfig();
  pinConfig();
  process.env.CCRECALL_COMMAND = command === "mcp" ? "" : readNote(join(ownFolder, "command"));

  const product = isSetup ? findProduct(ownFolder) : findNewerCopy();
  const script = join(product, `js/${command === "hook" ? hook : "ccrecall"}.cjs`);
  if (command === "hook" && !existsSync(script)) return;
  process.argv = [process.execPath, script, ...args];
  require(script);
}

/** bin/ccrecall.ps1 escapes each argument, and puts `=` before it so that an empty one is not dropped. */
function readArguments(): string[] {
  const args = process.argv.slice(2);
  return args[0] === "--escaped" ? args.slice(1).map((word) => decodeURIComponent(word.slice(1))) : args;
}

/** The plugin and the installed copy share one archive, and only the newer of them is sure to understand its format. */
function findNewerCopy(): string {
  const ours = findProduct(ownFolder);
  const theirs = ownInstall ? readNote(pluginNote) : findProduct(app);
  const readRelease = (product: string): number => Number(readNote(join(product, "release")));
  return theirs && readRelease(theirs) > readRelease(ours) ? theirs : ours;
}

function findProduct(folder: string): string {
  const install = readInstall(folder);
  return install ? join(folder, "..", install.version) : folder;
}

/** Records where the plugin is, in its data folder. Claude Code deletes that folder when the plugin is uninstalled. */
function leavePluginNote(): void {
  if (existsSync(dirname(pluginNote)) && readNote(pluginNote) !== ownFolder) writeFileSync(pluginNote, ownFolder);
}

/** For the default folder the variable is unset, because Claude Code looks for its login elsewhere when it is set. */
function pinConfig(): void {
  if (!ownInstall) return;
  if (ownInstall.home === homedir()) delete process.env.CLAUDE_CONFIG_DIR;
  else process.env.CLAUDE_CONFIG_DIR = ownInstall.config;
}

function refuseOtherConfig(): void {
  const named = process.env.CLAUDE_CONFIG_DIR;
  if (!ownInstall || !named) return;
  if (existsSync(named) && realpathSync.native(named) === realpathSync.native(config)) return;
  const script = join(findProduct(ownFolder), "js/ccrecall.cjs");
  console.error(
    `ccrecall: This command belongs to ${config}, but CLAUDE_CONFIG_DIR is ${named}. Unset the variable, or run ${script} with Node to work on the folder that it names.`,
  );
  process.exit(2);
}

function readInstall(folder: string): Install | undefined {
  const text = readNote(join(folder, "installed.json"));
  return text ? JSON.parse(text) : undefined;
}

/** Empty if there is no such file. */
function readNote(path: string): string {
  return existsSync(path) ? readFileSync(path, "utf8").trim() : "";
}
