import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { FORGOTTEN } from "../redact/fingerprint.ts";
import { remember, unique } from "../system/collections.ts";
import { isAbsolute, toStoredPath } from "../system/folders.ts";
import { hashNumber } from "../system/hash.ts";
import { readRealPath } from "../system/platform/real-path.ts";

// An export must not name the excluded projects, so it holds each item of that list as hashes, such as
// `hashed-name:1x9k2m4p7q`. A hashed item can be put on a list like any other. Only one with a wildcard matches nothing.

export const HASHED_ITEM = /^hashed-(?:name|folder|wildcard):[\da-z.]+$/;

/** A folder, and what the user calls it, such as `~/clients`. */
interface HomePath {
  path: string;
  name: string;
}

const homePaths = new Map<string, HomePath[]>();

export function isHashed(item: string, kind?: "folder" | "wildcard"): boolean {
  return item.startsWith(`hashed-${kind ?? ""}`) && HASHED_ITEM.test(item);
}

/** Takes the forms that `spellOut` gives for one item. */
export function hashItem(forms: string[]): string {
  const hashed = forms.find((form) => isHashed(form));
  if (hashed) return hashed;
  const kind = /[*?]/.test(forms.join()) ? "wildcard" : forms.some((form) => isAbsolute(form)) ? "folder" : "name";
  // Masked forms are left out, because masking makes different names look alike.
  const unmasked = forms.filter((form, index) => index === 0 || !form.includes(FORGOTTEN));
  return `hashed-${kind}:${unique(unmasked.flatMap(hashForm)).join(".")}`;
}

export function listHashes(item: string): string[] {
  return item.slice(item.indexOf(":") + 1).split(".");
}

/** The parts of a name, remote or path, in lower case and cut at its slashes, that the item was made from. */
export function findHashedParts(item: string, key: string): string[] {
  const [hashes, names] = [listHashes(item), key.split("/")];
  return names
    .flatMap((_, start) => names.slice(start).map((_, more) => names.slice(start, start + more + 1).join("/")))
    .filter((part) => hashForm(part).some((hash) => hashes.includes(hash)));
}

/** A folder in the home folder gets a second hash, by which it is found on a machine where the home is elsewhere. */
function hashForm(form: string): string[] {
  const fromHome = remember(homePaths, homedir(), () => listHomePaths(homedir()))
    .filter(({ path }) => `${form}/`.startsWith(`${path}/`))
    .map(({ path, name }) => name + form.slice(path.length));
  return [form, ...fromHome].map((each) => hashNumber(each).toString(36));
}

/** Agents record real paths, whereas the home folder may be a symlink, or hold one such as `~/clients`. */
function listHomePaths(home: string): HomePath[] {
  const entries = existsSync(home) ? readdirSync(home, { withFileTypes: true }) : [];
  const links = entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => `/${name}`);
  const targets = ["", ...links]
    .filter((link) => existsSync(home + link))
    .map((link) => ({ name: `~${link}`.toLowerCase(), path: readRealPath(home + link).toLowerCase() }));
  return [{ name: "~", path: toStoredPath(home).toLowerCase() }, ...targets];
}
