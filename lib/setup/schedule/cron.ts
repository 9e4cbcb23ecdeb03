import { places } from "../../system/places.ts";
import { quoteShell } from "../../system/shell.ts";
import { MINUTES_AFTER_MIDNIGHT, runScheduler, type Scheduler } from "./scheduler.ts";

const TAG = "# ccrecall-daily";
// The second wording is BusyBox's.
const NO_CRONTAB = /no crontab for|can't open '[^']*': No such file/i;
// Latin-1 maps each byte to one character, so the user's other lines are written back unchanged in any encoding.
export const CRON_ENCODING = "latin1";

export const cron: Scheduler = {
  name: "cron",
  program: "crontab",

  hasJob: async () => (await readCronLines()).some(isOurLine),

  async addJob() {
    const lines = await readCronLines();
    if (lines.some(isOurLine)) return;
    const ended = lines.map((line) => (line.endsWith("\n") ? line : `${line}\n`));
    await writeCronLines([...ended, `${MINUTES_AFTER_MIDNIGHT} 0 * * * ${spellJob()} >/dev/null 2>&1 ${TAG}\n`]);
  },

  async removeJob() {
    const lines = await readCronLines();
    if (lines.some(isOurLine)) await writeCronLines(lines.filter((line) => !isOurLine(line)));
  },
};

function isOurLine(line: string): boolean {
  return !/^\s*#/.test(line) && line.trimEnd().endsWith(TAG) && line.includes(` ${spellJob()} `);
}

// cron ends a command at an unescaped `%`, even inside quotes. Implementations also disagree on what `\\` means, so a
// backslash is separated from a following backslash or `%` by empty quotes.
function spellJob(): string {
  const launcher = quoteShell(places.launcher)
    .replace(/\\(?=[\\%])/g, "\\''")
    .replaceAll("%", "\\%");
  return Buffer.from(`${launcher} daily`).toString(CRON_ENCODING);
}

export async function readCronLines(): Promise<string[]> {
  const { failed, output, complaint } = await runScheduler("crontab", ["-l"]);
  if (!failed) return output.toString(CRON_ENCODING).match(/[^\n]*\n|[^\n]+/g) ?? [];
  if (NO_CRONTAB.test(complaint)) return [];
  throw new Error(`the crontab could not be read, so it was left alone (${complaint})`);
}

export async function writeCronLines(lines: string[]): Promise<void> {
  const { failed, complaint } = await runScheduler("crontab", ["-"], Buffer.from(lines.join(""), CRON_ENCODING));
  if (failed) throw new Error(`the crontab could not be written (${complaint})`);
}
