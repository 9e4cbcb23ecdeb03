import { basename } from "node:path";
import * as z from "zod/mini";
import { findStoredSetting, saveSettings } from "../config.ts";
import { findListedProjects, readProjectLists } from "../privacy/lists.ts";
import { maskForgotten } from "../redact/forgotten.ts";
import { unique } from "../system/collections.ts";
import { readJsonFile } from "../system/json-file.ts";
import { paths } from "../system/paths.ts";
import { places } from "../system/places.ts";
import { exportExclusions, importExclusions } from "./exclusions.ts";
import { pathIn, type Root, writeIn } from "./root.ts";
import type { Store, Transfer } from "./store.ts";

const PRIVATE_PROJECTS = "private-projects.json";
const EXCLUDED_PROJECTS = "excluded-projects.json";

/** The settings and the state of this installation. They may hold a key, so only the two lists of projects travel. */
export const settingsStore: Store = {
  files: () =>
    [
      paths.config,
      paths.gitignore,
      paths.identity,
      paths.providerAtInstall,
      places.record,
      paths.pythonTool,
      paths.app,
      paths.injected,
      paths.workerLock,
      paths.workerPid,
    ].map((path) => basename(path)),

  async exportTo(transfer) {
    await transfer.each([PRIVATE_PROJECTS], (name) => exportPrivate(transfer, name));
    await transfer.each([EXCLUDED_PROJECTS], (name) => exportExclusions(transfer, name));
  },

  async importFrom(transfer) {
    await transfer.each([PRIVATE_PROJECTS], () => importPrivate(transfer));
    await transfer.each([EXCLUDED_PROJECTS], (name) => importExclusions(transfer, name));
  },
};

function exportPrivate({ archive, backup }: Transfer, name: string): void {
  // The export may still hold a project that this machine has lost, together with its setting.
  const lost = readPrivate(backup).filter((item) => findListedProjects(archive, [item]).length === 0);
  const items = unique([...lost, ...readProjectLists().private].map(maskForgotten)).sort();
  writeIn(backup, name, items.length > 0 ? `${JSON.stringify(items)}\n` : "");
}

function importPrivate({ backup, tell }: Transfer): void {
  const known = readProjectLists().private;
  const added = readPrivate(backup).filter((item) => !known.includes(item));
  if (added.length === 0) return;
  saveSettings({ privateProjects: [...(findStoredSetting("privateProjects") ?? []), ...added] });
  tell(`Added to privateProjects, as on the machine that exported them: ${added.join(", ")}`);
}

function readPrivate(root: Root): string[] {
  const path = pathIn(root, PRIVATE_PROJECTS);
  const items = z.array(z.string()).safeParse(readJsonFile(path) ?? []).data;
  if (!items) throw new Error(`${path} must be a list of names. Copy the file again, or export anew.`);
  return items;
}
