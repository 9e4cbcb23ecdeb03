import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, PRIVATE_FILE, readText } from "./files.ts";
import { paths } from "./paths.ts";
import { DAY, HOUR } from "./time.ts";

// ccrecall runs unseen, so lasting trouble must be told: once, until it has passed and come again.

const TROUBLES = {
  log: { after: HOUR, what: "the work log has stopped" },
  summaries: { after: DAY, what: "summaries have been failing for a day" },
};

type Trouble = keyof typeof TROUBLES;

/** The first note counts, since it says how long the trouble has lasted. */
export function noteTrouble(trouble: Trouble, cause = ""): void {
  if (existsSync(pathOf(trouble))) return;
  makeFolder(paths.trouble);
  writeFileSync(pathOf(trouble), `${Date.now()}\n${cause}`, { mode: PRIVATE_FILE });
}

export function clearTrouble(trouble: Trouble): void {
  for (const path of [pathOf(trouble), `${pathOf(trouble)}.told`]) rmSync(path, { force: true });
}

/** What the user should now be told, if anything. */
export function takeWarning(command: () => string): string | undefined {
  for (const [trouble, { after, what }] of Object.entries(TROUBLES)) {
    const path = pathOf(trouble as Trouble);
    const [since, cause] = (existsSync(path) && readText(path)?.split("\n")) || [];
    if (!(Date.now() - Number(since) > after) || existsSync(`${path}.told`)) continue;
    writeFileSync(`${path}.told`, "", { mode: PRIVATE_FILE });
    return `ccrecall: ${what}${cause ? ` (${cause})` : ""}. Run \`${command()} doctor\` for the fix, then \`${command()} sync\`.`;
  }
  return undefined;
}

function pathOf(trouble: Trouble): string {
  return join(paths.trouble, trouble);
}
