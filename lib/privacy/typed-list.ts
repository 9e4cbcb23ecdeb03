import { existsSync } from "node:fs";
import { openForReading } from "../archive/archive.ts";
import { unique } from "../system/collections.ts";
import { isAbsolute, listAncestors, looksLikePath, resolve } from "../system/folders.ts";
import { findListedProjects } from "./lists.ts";
import { expandHome, followLinks, isRepositoryTop, spellOut } from "./match.ts";

/** Turns the arguments of `config set` into list items that mean the same in any working directory. */
export function readTypedList(words: string[], cwd: string): string[] {
  const split = (text: string): string[] => text.split(",").map((item) => item.trim());
  // Several arguments are several items, as when the shell expands a wildcard, unless they spell one name with spaces.
  const whole = split(words.join(" "));
  const isMeant = (item: string): boolean =>
    !item.includes(" ") ||
    existsSync(resolve(cwd, expandHome(item))) ||
    findListedProjects(openForReading(), spellOut(item)).length > 0;
  const items = words.length === 1 || whole.every(isMeant) ? whole : words.flatMap(split);
  return unique(items.filter(Boolean).flatMap((item) => anchor(item, cwd)));
}

/**
 * A word such as `clients` may be a name or a folder here, so it is stored as both. Inside a repository it is only a
 * name.
 */
function anchor(item: string, cwd: string): string[] {
  const path = resolve(cwd, item);
  if (isAbsolute(item)) return [item];
  if (looksLikePath(item)) return [path];
  if (!existsSync(path)) return [item];
  const isName = followLinks(path) === path && listAncestors(path).some(isRepositoryTop) && !/[\\/]/.test(item);
  return isName ? [item] : [item, path];
}
