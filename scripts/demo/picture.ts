import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { MINUTE } from "../../lib/system/time.ts";
import { createScratchHome } from "../scratch-home.ts";
import { standInClaude } from "./stand-in-claude.ts";
import { WEEK } from "./week.ts";
import { writeDays } from "./write-days.ts";
import { inventYear } from "./year.ts";

// Makes docs/view.png again, with the `chromium` on the PATH.

const ROOT = resolve(import.meta.dirname, "../..");
const DIST = resolve(process.argv[2] ?? join(ROOT, "dist"));
const TURN_MS = 11 * MINUTE;
const WEEK_HOURS = 7 * 24;
const CHROMIUM_FLAGS = [
  "--headless",
  "--hide-scrollbars",
  "--window-size=1200,1100",
  "--disable-background-networking",
  "--disable-component-update",
  // Chromium refuses to start as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

const home = createScratchHome();
try {
  const today = new Date();
  const ccrecall = (...args: string[]): Promise<string> => home.run(["node", join(DIST, "js/ccrecall.cjs"), ...args]);
  home.addProgram("claude", standInClaude(WEEK));
  writeDays(home.config, [...inventYear(today), ...WEEK], today, TURN_MS);
  await ccrecall("sync", "--backfill", String(WEEK_HOURS), "--yes");
  const page = pathToFileURL(await ccrecall("view", "--no-open")).href;
  const picture = join(ROOT, "docs/view.png");
  await execa("chromium", [
    ...CHROMIUM_FLAGS,
    `--user-data-dir=${join(home.root, "chromium")}`,
    `--screenshot=${picture}`,
    page,
  ]);
  console.log(picture);
} finally {
  await home.remove();
}
