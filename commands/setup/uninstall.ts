import { removeApp } from "../../lib/setup/app.ts";
import { isOnTerminal } from "../../lib/setup/choices.ts";
import { unlinkCommand } from "../../lib/setup/command.ts";
import { listOurHooks, readHookFile } from "../../lib/setup/hook-entries.ts";
import { setHooks } from "../../lib/setup/hooks.ts";
import { setMcpServer } from "../../lib/setup/mcp-server.ts";
import { isPluginEnabled } from "../../lib/setup/plugin.ts";
import { purgeData } from "../../lib/setup/purge.ts";
import { confirmPurge } from "../../lib/setup/questions.ts";
import { chooseScheduler } from "../../lib/setup/schedule/choose.ts";
import { requireWritable } from "../../lib/setup/settings-file.ts";
import { removeSkills } from "../../lib/setup/skills.ts";
import { messageOf, UsageError } from "../../lib/system/errors.ts";
import { listFolder } from "../../lib/system/files.ts";
import { paths } from "../../lib/system/paths.ts";
import { stopWorker } from "../../lib/system/worker.ts";

interface UninstallOptions {
  purge?: boolean;
  yes?: boolean;
}

/** Takes out what install put in. The log and the archive stay unless `purge` is set. */
export async function uninstall({ purge = false, yes = false }: UninstallOptions): Promise<void> {
  if (listOurHooks(readHookFile()).length > 0) requireWritable(paths.settings);
  if (purge && !yes) {
    if (!isOnTerminal())
      throw new UsageError("--purge deletes the log and the archive for good. Add --yes to confirm.");
    await confirmPurge();
  }

  await stopWorker();
  setHooks([]);
  removeSkills();
  await tryToRemove("MCP server", () => setMcpServer(false));
  await tryToRemove("daily job", async () => chooseScheduler()?.removeJob());
  unlinkCommand();
  // Last, because this very process may be loading its parts from there.
  removeApp();
  if (purge) purgeData();
  console.log(describeRemains(purge));
  if (isPluginEnabled()) console.log("The plugin goes on logging until `claude plugin uninstall ccrecall@ccrecall`.");
}

async function tryToRemove(part: string, remove: () => Promise<void>): Promise<void> {
  try {
    await remove();
  } catch (error) {
    console.error(`The ${part} was not removed: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}

function describeRemains(isPurged: boolean): string {
  if (!isPurged) return `ccrecall is uninstalled. Your log stays in ${paths.timeline}, the archive in ${paths.data}.`;
  const others = listFolder(paths.timeline).length > 0 ? ` Other files in ${paths.timeline} were kept.` : "";
  return `ccrecall is uninstalled, and its log and archive are deleted.${others}`;
}
