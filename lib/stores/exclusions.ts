import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import type { Archive } from "../archive/archive.ts";
import { noteImported, wasImported } from "../archive/export.ts";
import { getProject } from "../archive/projects.ts";
import { findStoredSetting, saveSettings } from "../config.ts";
import { HASHED_ITEM, hashItem, isHashed, listHashes } from "../privacy/hashed-items.ts";
import { findListedProjects } from "../privacy/lists.ts";
import { spellOut } from "../privacy/match.ts";
import { unique } from "../system/collections.ts";
import { readJsonFile } from "../system/json-file.ts";
import { countOf } from "../text/shorten.ts";
import { pathIn, writeIn } from "./root.ts";
import type { Transfer } from "./store.ts";

const fileSchema = z.array(z.string().check(z.regex(HASHED_ITEM)));

/** Writes `excludedProjects` as hashes. What only the export has stays in it, since this machine may have lost its settings. */
export function exportExclusions(transfer: Transfer, name: string): void {
  const own = noteOwnItems(transfer.archive);
  const items = unique([...readNewItems(transfer, name), ...own]).sort();
  writeIn(transfer.backup, name, items.length > 0 ? `${JSON.stringify(items)}\n` : "");
}

/**
 * A machine takes back its own exclusions, and a new one takes those of all others. An exclusion also removes work from
 * this machine's export, so another machine's is only reported if there may be such work.
 */
export function importExclusions(transfer: Transfer, name: string): void {
  const { archive, live, backup, tell } = transfer;
  noteOwnItems(archive);
  const offered = readNewItems(transfer, name);
  const isNewMachine = !existsSync(join(dirname(pathIn(backup, "")), live.machine));
  const mayTake = (item: string): boolean =>
    backup.machine === live.machine || (isNewMachine && findListedProjects(archive, [item]).length === 0);
  const taken = offered.filter((item) => !isHashed(item, "wildcard") && mayTake(item));
  if (taken.length > 0) {
    saveSettings({ excludedProjects: [...(findStoredSetting("excludedProjects") ?? []), ...taken] });
    noteOwnItems(archive);
    tell(`Added to excludedProjects, as on machine ${backup.machine}: ${countOf(taken.length, "hashed item")}`);
  }

  const left = offered.filter((item) => !taken.includes(item));
  if (left.length === 0) return;
  const recorded = findListedProjects(archive, left).map((id) => getProject(archive, id).label);
  const matches = recorded.length > 0 ? `, which records ${recorded.join(", ")}` : "";
  tell(
    `Machine ${backup.machine} has ${countOf(left.length, "item")} in excludedProjects that could not be added on this one${matches}. ` +
      "To exclude the same projects here, add them with `ccrecall config set excludedProjects`",
  );
}

/** Returns this machine's items as hashes, and remembers them, so that no export brings back one that the user removes. */
function noteOwnItems(archive: Archive): string[] {
  const forms = (findStoredSetting("excludedProjects") ?? []).map(spellOut).filter((each) => each.length > 0);
  const items = forms.map(hashItem);
  for (const hash of items.flatMap(listHashes)) noteImported(archive, `exclusion ${hash}`, "listed");
  return items;
}

/** The export's items that have never been on this machine's list. */
function readNewItems({ archive, backup }: Transfer, name: string): string[] {
  const path = pathIn(backup, name);
  const items = fileSchema.safeParse(readJsonFile(path) ?? []).data;
  if (!items) throw new Error(`${path} must be a list of hashes. Copy the file again, or remove it and export anew.`);
  return items.filter((item) => !listHashes(item).some((hash) => wasImported(archive, `exclusion ${hash}`, "listed")));
}
