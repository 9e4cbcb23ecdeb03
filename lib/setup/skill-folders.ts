import { existsSync } from "node:fs";
import { join } from "node:path";
import { listFolder, readText } from "../system/files.ts";
import { paths, productFolder } from "../system/paths.ts";

export interface Skill {
  source: string;
  /** The name that it is installed under, which is also the name of its folder. */
  name: string;
}

/** The product's skills, each with a name that no other skill has. */
export function placeSkills(): Skill[] {
  const folder = join(productFolder(), "skills");
  return listFolder(folder)
    .map((name) => ({ name, source: join(folder, name, "SKILL.md") }))
    .filter(({ source }) => existsSync(source))
    .map(({ name, source }) => ({ source, name: chooseName(name) }));
}

export function isOurSkill(name: string): boolean {
  return readText(locateSkill(name))?.includes(markSkill(name)) ?? false;
}

export function locateSkill(name: string): string {
  return join(paths.skills, name, "SKILL.md");
}

/** The comment that marks a skill as ours. It includes the name, so a copy under another name belongs to the user. */
export function markSkill(name: string): string {
  return `<!-- ccrecall wrote skills/${name} and replaces it on update. Delete this line to keep your edits. -->`;
}

function chooseName(name: string): string {
  const candidates = [name, `ccrecall-${name}`];
  const chosen = candidates.find(isOurSkill) ?? candidates.find(isFree);
  if (!chosen) throw new Error(`${paths.skills} has other skills named ${candidates.join(" and ")}. Rename one.`);
  return chosen;
}

function isFree(name: string): boolean {
  return !listFolder(paths.skills).includes(name);
}
