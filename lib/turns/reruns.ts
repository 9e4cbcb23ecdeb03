import type { StoredEvent } from "../archive/events.ts";
import { coreOfCommand, listLinks, onlyReads } from "./commands.ts";

/** Whether it is the same call again, ignoring its folder, variables and pipes, alone or as part of a chain. */
export function isRerun(later: StoredEvent, failed: StoredEvent): boolean {
  if (later.tool !== failed.tool) return false;
  if (failed.action !== "run")
    return later.ref === failed.ref && (failed.action === "edit" || later.text === failed.text);
  const links = listLinks(later.text);
  return isSameScript(later, failed) && listLinks(failed.text).every((link) => links.includes(link));
}

/** Whether it does the same work with a different command: through another wrapper or program, or with more flags. */
export function isRewording(later: StoredEvent, failed: StoredEvent): boolean {
  if (later.action !== "run" || failed.action !== "run" || onlyReads(later) || !isSameScript(later, failed))
    return false;
  const [before, after] = [wordsOf(failed), wordsOf(later)];
  const dropped = before.filter((word) => !after.includes(word));
  const added = after.filter((word) => !before.includes(word));
  if (dropped.length === 0 && added.every((word) => word.startsWith("-"))) return true;
  if (before.at(-1) !== after.at(-1)) return false;
  return dropped.length === 0 || (dropped.length === 1 && dropped[0] === before[0] && added.length <= 2);
}

/** Whether more than the pipes and redirections at its end differ. */
export function isRunDifferently(later: StoredEvent, failed: StoredEvent): boolean {
  const leadOf = ({ text }: StoredEvent): string => text.slice(0, text.indexOf(coreOfCommand(text)));
  return leadOf(later) !== leadOf(failed) || listLinks(later.text)[0] !== listLinks(failed.text)[0];
}

/**
 * Different inline scripts can share their first line, so they are compared in full. Commits match whatever their
 * message.
 */
function isSameScript(later: StoredEvent, failed: StoredEvent): boolean {
  return !failed.text.includes("\n") || later.text === failed.text || /\bgit commit\b/.test(failed.text);
}

function wordsOf({ text }: StoredEvent): string[] {
  return listLinks(text).join(" ").split(/\s+/);
}
