import { readText } from "../../system/files.ts";
import { updateFile } from "../footprint.ts";
import { pythonPlaces } from "./places.ts";

/** What has been taken over once is not taken again, so that what the user has since changed or deleted stays so. */
export function readTaken(): Set<string> {
  return new Set(readText(pythonPlaces.taken)?.match(/\S+/g));
}

export function noteTaken(keys: string[]): void {
  updateFile(pythonPlaces.taken, `${[...new Set([...readTaken(), ...keys])].join("\n")}\n`);
}
