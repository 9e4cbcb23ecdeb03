import { messageOf } from "../../system/errors.ts";
import { countOf } from "../../text/shorten.ts";
import type { PythonTool } from "./find.ts";
import { PLUGIN, pythonPlaces } from "./places.ts";
import { type Inheritance, SETTINGS_KEY } from "./settings.ts";
import { removePythonAgents, removePythonCronLines, removePythonHooks } from "./switch-off.ts";
import { noteTaken } from "./taken.ts";
import { keepThreads } from "./threads.ts";

/**
 * Switches the Python tool off and takes over its threads. Returns a report, which is empty if nothing was left to do.
 */
export async function moveIn(tool: PythonTool, { settings, skipped }: Inheritance): Promise<string> {
  noteTaken([SETTINGS_KEY]);
  for (const reason of skipped) console.error(`A setting of the Python tool was skipped: ${reason}`);
  const removed = [
    await attempt("hook", "removed", removePythonHooks),
    await attempt("cron line", "removed", removePythonCronLines),
    await attempt("launchd agent", "removed", removePythonAgents),
  ].flat();
  const [threads] = await attempt("thread", "taken over", () => keepThreads(tool));
  const lines = [
    Object.keys(settings).length > 0 && `  Settings   copied ${Object.keys(settings).join(", ")}`,
    removed.length > 0 && `  Removed    ${removed.join(", ")}; copies are in ${pythonPlaces.copies}`,
    threads && `  Threads    added the state and aliases of ${threads} from its registry`,
    tool.isPlugin &&
      `  Plugin     is still logging too. Run: claude plugin disable ${PLUGIN}\n             Then run \`ccrecall install\` once more.`,
  ].filter(Boolean);
  return lines.length > 0 ? ["Took over from the Python claude-code-recall.", "", ...lines, ""].join("\n") : "";
}

/** A step that fails does not stop the others, and the next install tries it again. */
async function attempt(noun: string, verb: string, step: () => number | Promise<number>): Promise<string[]> {
  try {
    const count = await step();
    return count > 0 ? [countOf(count, noun)] : [];
  } catch (error) {
    console.error(`The Python tool's ${noun}s were not all ${verb}: ${messageOf(error)}`);
    return [];
  }
}
