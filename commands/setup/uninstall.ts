import { join } from "node:path";
import { removeApp } from "../../lib/setup/app.ts";
import { isOnTerminal } from "../../lib/setup/choices.ts";
import { removeFolderIfEmpty } from "../../lib/setup/footprint.ts";
import { listOurHooks, readHookFile } from "../../lib/setup/hook-entries.ts";
import { setHooks } from "../../lib/setup/hooks.ts";
import { setMcpServer } from "../../lib/setup/mcp-server.ts";
import { isPluginEnabled } from "../../lib/setup/plugin.ts";
import { confirmPurge } from "../../lib/setup/questions.ts";
import { chooseScheduler } from "../../lib/setup/schedule/choose.ts";
import { requireWritable } from "../../lib/setup/settings-file.ts";
import { removeSkills } from "../../lib/setup/skills.ts";
import { purgeStores } from "../../lib/stores/purge.ts";
import { messageOf, UsageError } from "../../lib/system/errors.ts";
import { listFolder } from "../../lib/system/files.ts";
import { paths } from "../../lib/system/paths.ts";
import { pathCommand } from "../../lib/system/platform/path-command.ts";
import { stopWorker } from "../../lib/system/worker.ts";
import { listSome } from "../../lib/text/shorten.ts";
import { setClients } from "./other-agents.ts";

const PURGE_WARNING = `--purge permanently deletes the archive, your tasks and the settings in ${paths.data}, and what ccrecall wrote in \
${paths.timeline}, including the notes made with \`remember\`. Your other notes and the entries that you edited stay there.`;
const MAX_LISTED = 10;

interface UninstallOptions {
  purge?: boolean;
  yes?: boolean;
}

/** Removes what `install` added. The log and the archive stay unless `purge` is set. */
export async function uninstall({ purge = false, yes = false }: UninstallOptions): Promise<void> {
  if (listOurHooks(readHookFile()).length > 0) requireWritable(paths.settings);
  if (purge && !yes) {
    if (!isOnTerminal()) throw new UsageError(`${PURGE_WARNING} Add --yes to confirm.`);
    await confirmPurge(`${PURGE_WARNING} Go ahead?`);
  }

  await stopWorker();
  setHooks([]);
  removeSkills();
  await tryToRemove("MCP server", () => setMcpServer(false));
  if (!setClients([])) process.exitCode = 1;
  await tryToRemove("daily job", async () => chooseScheduler()?.removeJob());
  pathCommand.remove();
  // The program is removed last, because this process may still be loading modules from it.
  if (!removeApp())
    console.error(`Some files in ${paths.app} are still in use. Delete that folder once your sessions have ended.`);
  if (purge) console.log(purgeData());
  else console.log(`ccrecall is uninstalled. Your log stays in ${paths.timeline}, the archive in ${paths.data}.`);
  if (isPluginEnabled())
    console.log("The plugin keeps logging until you run `claude plugin uninstall ccrecall@ccrecall`.");
}

async function tryToRemove(part: string, remove: () => Promise<void>): Promise<void> {
  try {
    await remove();
  } catch (error) {
    console.error(`The ${part} was not removed: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}

/** Returns the message for the user. */
function purgeData(): string {
  purgeStores((path, error) => {
    console.error(`${path} was left as it is: ${messageOf(error)}`);
    process.exitCode = 1;
  });
  const folders = [
    join(paths.timeline, "threads"),
    join(paths.timeline, "sessions"),
    paths.remembered,
    paths.timeline,
    paths.data,
  ];
  for (const folder of folders) removeFolderIfEmpty(folder);
  const kept = folders.flatMap((folder) => listFolder(folder).map((name) => join(folder, name)));
  const files = kept.filter((path) => !folders.includes(path));
  const rest =
    files.length > 0 ? ` Your own writing and other files stay:\n  ${listSome(files, MAX_LISTED, "\n  ")}` : "";
  return `ccrecall is uninstalled, and its log and archive are deleted.${rest}`;
}
