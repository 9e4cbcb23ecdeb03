import { type Archive, openForReading } from "../archive/archive.ts";
import { hideProjects } from "../archive/hide.ts";
import { projectAt } from "../projects/lookup.ts";
import { UsageError } from "../system/errors.ts";
import { isSwitchedOff } from "../system/off.ts";
import { findHiddenInLog } from "./listed-folders.ts";
import { findHiddenFrom } from "./lists.ts";

/**
 * Opens the archive as seen from this folder. Excluded projects are hidden, and so are private ones other than its own.
 */
export function openArchiveFrom(cwd: string): Archive {
  if (isSwitchedOff() && process.env.CLAUDE_CODE_SESSION_ID)
    throw new UsageError("CCRECALL_OFF is set for this session, so nothing is recalled in it.");
  const archive = openForReading();
  const hidden = findHiddenFrom(archive, "otherProjects", () => projectAt(archive, cwd));
  const logged = findHiddenInLog(archive, "otherProjects");
  return hidden.length + logged.length > 0 ? hideProjects(archive, hidden, logged) : archive;
}
