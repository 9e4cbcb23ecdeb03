import { existsSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, PRIVATE_FILE } from "../../system/files.ts";
import { paths } from "../../system/paths.ts";
import { places } from "../../system/places.ts";
import { findProgram } from "../../system/programs.ts";
import { replaceFile } from "../../system/replace-file.ts";
import { appendFileSync, readFileSync, rmSync } from "../../system/retrying-fs.ts";
import { removeHooks } from "../hooks.ts";
import { CRON_ENCODING, readCronLines, writeCronLines } from "../schedule/cron.ts";
import { unload } from "../schedule/launchd.ts";
import { editSettings } from "../settings-file.ts";
import { listPythonHooks } from "./find.ts";
import { isJobOfThisFolder } from "./ownership.ts";
import { pythonPlaces } from "./places.ts";

// Each function here saves a copy before it removes anything, and returns how many items it removed.

const CRON_LINE = /^\s*[^#\s].*# ccrecall\s*$/;
const AGENTS = ["", "-rollup", "-threads", "-consolidate"].map((ending) => `com.ccrecall.work-timeline${ending}`);

export function removePythonHooks(): number {
  const hooks = listPythonHooks();
  if (hooks.length === 0) return 0;
  const lines = hooks.map(({ event, matcher, handler }) => `${JSON.stringify({ event, matcher, hooks: [handler] })}\n`);
  addToCopy("hooks.jsonl", Buffer.from(lines.join("")));
  editSettings(paths.settings, "emptySettings", (draft) => removeHooks(draft, listPythonHooks()));
  return hooks.length;
}

export async function removePythonCronLines(): Promise<number> {
  const lines = findProgram("crontab") ? await readCronLines() : [];
  const theirs = lines.filter(
    (line) => CRON_LINE.test(line) && isJobOfThisFolder(Buffer.from(line, CRON_ENCODING).toString()),
  );
  if (theirs.length === 0) return 0;
  addToCopy("crontab.txt", Buffer.from(theirs.join(""), CRON_ENCODING));
  await writeCronLines(lines.filter((line) => !theirs.includes(line)));
  return theirs.length;
}

export async function removePythonAgents(): Promise<number> {
  const plistOf = (label: string): string => join(places.launchAgents, `${label}.plist`);
  const labels = AGENTS.filter(
    (label) => existsSync(plistOf(label)) && isJobOfThisFolder(readFileSync(plistOf(label), "utf8")),
  );
  for (const label of labels) {
    replaceFile(join(pythonPlaces.copies, `${label}.plist`), readFileSync(plistOf(label)));
    await unload(label);
    rmSync(plistOf(label));
  }
  return labels.length;
}

function addToCopy(name: string, content: Buffer): void {
  makeFolder(pythonPlaces.copies);
  appendFileSync(join(pythonPlaces.copies, name), content, { mode: PRIVATE_FILE });
}
