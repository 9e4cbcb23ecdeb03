import { constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { isAllowed } from "./files.ts";

/** The absolute path that a shell would run for this name. Links stay unresolved: they outlive updates. */
export function findProgram(name: string): string | undefined {
  const folders = name.includes("/") ? ["."] : (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isProgram);
}

export function isProgram(path: string): boolean {
  return isAllowed(path, constants.X_OK) && statSync(path).isFile();
}
