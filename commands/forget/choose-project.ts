import type { Archive } from "../../lib/archive/archive.ts";
import { getProject, listLoggedProjects } from "../../lib/archive/projects.ts";
import { findProjects, findProjectsCalled } from "../../lib/projects/lookup.ts";
import { readNoteFiles } from "../../lib/remembered/redact-note.ts";
import { placeNotes } from "../../lib/remembered/remembered.ts";
import type { Selection } from "../../lib/stores/plan.ts";
import { unique } from "../../lib/system/collections.ts";
import { UsageError } from "../../lib/system/errors.ts";
import { listSome } from "../../lib/text/shorten.ts";

const MAX_SUGGESTED = 12;

/** Only a whole name or the project's own folder will do, because a near miss would remove another project. */
export function chooseProject(archive: Archive, wanted: string): Pick<Selection, "projects" | "loggedAs"> {
  const name = wanted.toLowerCase();
  const projects = findProjectsCalled(archive, wanted).map(({ id }) => id);
  if (projects.length > 0) return { projects };

  const noted = placeNotes(archive, readNoteFiles()).flatMap(({ label }) => label ?? []);
  const logged = unique([...listLoggedProjects(archive), ...noted]);
  const loggedAs = logged.filter((each) => each.toLowerCase() === name);
  if (loggedAs.length > 0) return { projects, loggedAs };

  const near = unique([
    ...findProjects(archive, wanted).map((id) => getProject(archive, id).label),
    ...logged.filter((each) => each.toLowerCase().includes(name)),
  ]);
  const hint = near.length > 0 ? `Did you mean ${listSome(near, MAX_SUGGESTED)}?` : "`ccrecall projects` lists them.";
  throw new UsageError(`No project is called exactly "${wanted}". ${hint}`);
}
