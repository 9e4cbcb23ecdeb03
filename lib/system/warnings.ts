import { existsSync } from "node:fs";
import { join } from "node:path";
import { findArchiveFault } from "./archive-state.ts";
import { makeFolder, PRIVATE_FILE, readText } from "./files.ts";
import { paths } from "./paths.ts";
import { rmSync, writeFileSync } from "./retrying-fs.ts";
import { DAY, HOUR } from "./time.ts";

// ccrecall runs in the background, so the user has to be told about a lasting problem. Each warning is shown once, and
// again only if the problem goes away and comes back.

const WARNINGS = {
  archive: { after: Number.NEGATIVE_INFINITY, what: "the archive" },
  log: { after: HOUR, what: "the work log has stopped" },
  summaries: { after: DAY, what: "summaries have been failing for a day" },
  cost: { after: Number.NEGATIVE_INFINITY, what: "summaries have stopped" },
  history: { after: Number.NEGATIVE_INFINITY, what: "your older sessions are logged without summaries" },
};

type Warning = keyof typeof WARNINGS;

/** Only the first note of a problem is kept, because its time shows how long the problem has lasted. */
export function noteWarning(warning: Warning, cause = ""): void {
  if (existsSync(pathOf(warning))) return;
  makeFolder(paths.warnings);
  writeFileSync(pathOf(warning), `${Date.now()}\n${cause}`, { mode: PRIVATE_FILE });
}

export function clearWarning(warning: Warning): void {
  for (const path of [pathOf(warning), `${pathOf(warning)}.told`]) rmSync(path, { force: true });
}

export function markTold(warning: Warning): void {
  makeFolder(paths.warnings);
  writeFileSync(`${pathOf(warning)}.told`, "", { mode: PRIVATE_FILE });
}

/** Returns the warning to show now, if there is one, and marks it as shown. */
export function takeWarning(command: () => string): string | undefined {
  const fault = findArchiveFault();
  if (fault)
    return `ccrecall: the archive is ${fault}, and is being restored. \`${command()} doctor\` shows its state.`;
  for (const [warning, { after, what }] of Object.entries(WARNINGS)) {
    const path = pathOf(warning as Warning);
    const [since, cause] = (existsSync(path) && readText(path)?.split("\n")) || [];
    if (!(Date.now() - Number(since) > after) || existsSync(`${path}.told`)) continue;
    markTold(warning as Warning);
    if (warning === "history") return `ccrecall: ${what}. ${cause} \`${command()} sync --history\` starts that.`;
    if (warning === "archive") return `ccrecall: ${what} ${cause}. \`${command()} doctor\` shows its state.`;
    return `ccrecall: ${what}${cause ? ` (${cause})` : ""}. Run \`${command()} doctor\` for the fix, then \`${command()} sync\`.`;
  }
  return undefined;
}

function pathOf(warning: Warning): string {
  return join(paths.warnings, warning);
}
