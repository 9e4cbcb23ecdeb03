import { dirname } from "node:path";
import matter from "gray-matter";
import { listFolder } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { places } from "../system/places.ts";
import { readFileSync, rmSync } from "../system/retrying-fs.ts";
import { removeFolderIfEmpty, updateFile } from "./footprint.ts";
import { isOurSkill, locateSkill, markSkill, type Skill } from "./skill-folders.ts";

const CODE = /```[\s\S]*?```|`[^`\n]+`|^ {4}.*/gm;
const COMMAND = /(?<![\w/.-])ccrecall(?![\w/.-])/g;

/** Installs these skills and removes our others. `command` is the shell command that runs ccrecall. */
export function installSkills(skills: Skill[], command: string): void {
  for (const skill of skills) updateFile(locateSkill(skill.name), renderSkill(skill, command));
  updateFile(places.spelling, `${command}\n`);
  removeSkills(skills.map(({ name }) => name));
}

export function removeSkills(except: string[] = []): void {
  for (const name of listFolder(paths.skills).filter((name) => !except.includes(name) && isOurSkill(name))) {
    rmSync(locateSkill(name));
    removeFolderIfEmpty(dirname(locateSkill(name)));
    removeFolderIfEmpty(paths.skills);
  }
}

function renderSkill({ source, name }: Skill, command: string): string {
  const { data, content } = matter(readFileSync(source, "utf8"));
  const insertCommand = (code: string): string => code.replace(COMMAND, () => command);
  const tools: string | string[] | undefined = data["allowed-tools"];
  const allowed = tools && { "allowed-tools": Array.isArray(tools) ? tools.map(insertCommand) : insertCommand(tools) };
  const body = `${content.replace(CODE, insertCommand).trimEnd()}\n\n${markSkill(name)}\n`;
  // These options are passed to the YAML writer, which would otherwise wrap long lines.
  return matter.stringify(body, { ...data, name, ...allowed }, { lineWidth: -1 } as object);
}
