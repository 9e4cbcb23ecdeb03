import { readJournal } from "../journal/read.ts";

/** The repositories named with `projects add`, each with the time from which its commits count. */
export function listAddedRepositories(): Map<string, number> {
  const added = new Map<string, number>();
  for (const { folder, since } of readJournal("repository")) {
    if (since === null) added.delete(folder);
    else added.set(folder, since);
  }
  return added;
}
