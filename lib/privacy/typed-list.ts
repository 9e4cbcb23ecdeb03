import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { openForReading } from "../archive/archive.ts";
import { unique } from "../system/collections.ts";
import { listAncestors } from "../system/folders.ts";
import { findListedProjects } from "./lists.ts";
import { expandHome, followLinks, isRepositoryTop, spellOut } from "./match.ts";

/** The items that the arguments of `config set` name, in a form that means the same from every folder. */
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

/** `clients` may be a name or a folder here, and then stands for both. Inside a repository, one word is a name. */
function anchor(item: string, cwd: string): string[] {
  const path = resolve(cwd, item);
  if (/^\.\.?(?:\/|$)/.test(item)) return [path];
  if (item.startsWith("/") || !existsSync(path)) return [item];
  const isName = followLinks(path) === path && listAncestors(path).some(isRepositoryTop) && !item.includes("/");
  return isName ? [item] : [item, path];
}
