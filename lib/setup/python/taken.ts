import { readText } from "../../system/files.ts";
import { updateFile } from "../footprint.ts";
import { pythonPlaces } from "./places.ts";

/**
 * What was already taken over from the Python tool. It is not copied again, which would undo the user's later edits.
 */
export function readTaken(): Set<string> {
  return new Set(readText(pythonPlaces.taken)?.match(/\S+/g));
}

export function noteTaken(keys: string[]): void {
  updateFile(pythonPlaces.taken, `${[...new Set([...readTaken(), ...keys])].join("\n")}\n`);
}
