import { openArchiveFrom } from "../privacy/open-from.ts";
import { listRemembered } from "../remembered/remembered.ts";
import { ownCommand } from "../system/own-command.ts";
import { frame } from "./frame.ts";

/** The longest note fits. */
const MAX_LENGTH = 1300;

/** As many of this repository's notes as fit, the latest first. Undefined if it has none. */
export function describeRemembered(cwd: string): string | undefined {
  const notes = listRemembered(openArchiveFrom(cwd), cwd).filter(({ isHere }) => isHere);
  if (notes.length === 0) return undefined;
  const pieces = notes.map(({ date, text }) => [`- ${date}: ${text}`]);
  const closing = `All notes: ${ownCommand()} remember --list`;
  return frame("What the user had ccrecall remember for this project.", pieces, closing, MAX_LENGTH).text;
}
