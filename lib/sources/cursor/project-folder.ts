import { constants, existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename } from "node:path";
import { isAllowed, listFolder, readText } from "../../system/files.ts";
import { isAbsolute, isSamePath, isWindowsPath, join, listAncestors } from "../../system/folders.ts";
import { asText } from "../../system/json.ts";
import { asNested } from "./values.ts";
import { listOpenedFolders } from "./workspaces.ts";

/**
 * Finds the folder that a project's transcripts belong to. The transcripts' own folder is named after that path, with a
 * dash for everything but letters and digits. That cannot be reversed, so the name is compared with known paths and
 * with the disk.
 */
export function findProjectFolder(project: string, touchedPaths: string[]): string | undefined {
  const trusted = asText(asNested(readText(join(project, ".workspace-trusted"))).workspacePath);
  if (trusted) return trusted;
  const name = basename(project);
  const isNamed = (path: string): boolean => encode(path) === encode(name);
  const touched = touchedPaths.filter(isAbsolute).flatMap(listAncestors).find(isNamed);
  if (touched) return touched;
  const guess = guessProjectFolder(project);
  return existsSync(guess) ? guess : listOpenedFolders().find(isNamed);
}

/** The most likely path for the name, if the folder cannot be found. */
export function guessProjectFolder(project: string): string {
  const name = basename(project);
  const drive = isWindowsPath(project) ? name.match(/^[a-z](?=-)/i)?.[0] : undefined;
  return walkDown(drive ? `${drive.toUpperCase()}:/` : "/", name.slice(drive ? 2 : 0).replace(/^-+/, ""));
}

/** Follows the name as far as matching folders exist. The rest of the name becomes the last part of the path. */
function walkDown(folder: string, rest: string): string {
  if (!rest) return folder;
  const children = isAllowed(folder, constants.R_OK) ? listFolder(folder) : [];
  const ways = children
    .filter((child) => encode(child) && `${rest.toLowerCase()}-`.startsWith(`${encode(child)}-`))
    .map((child) => walkDown(join(folder, child), rest.slice(encode(child).length).replace(/^-+/, "")));
  // A folder `acme-api` that is gone is more likely to have been beside the repository `acme` than inside it.
  const isOutsideRepository = (way: string): boolean =>
    !listAncestors(way).some((above) => !isSamePath(above, homedir()) && existsSync(join(above, ".git")));
  return ways.find(existsSync) ?? ways.find(isOutsideRepository) ?? join(folder, rest);
}

function encode(path: string): string {
  return path
    .replace(/[^a-z\d]+/gi, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase();
}
