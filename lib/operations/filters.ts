import type { Scope } from "../archive/scope.ts";
import { findLatestSession, findSession, findSessionsByPrefix, type Session } from "../archive/sessions.ts";
import { projectAround, requireProjects } from "../projects/lookup.ts";
import { readPeriod } from "../recall/dates.ts";
import { UsageError } from "../system/errors.ts";
import { ALL_TIME } from "../system/time.ts";
import { type Caller, type InputOf, text } from "./operation.ts";

export const FILTERS = {
  since: text("date", 'from this date on, such as 2027-01-02 or "last week"'),
  until: text("date", "up to and including this date"),
  project: text("name", "only this project, by its name or path"),
  session: text("id", 'only this session: the start of its id, or "current"'),
};

export async function readScope(
  { since, until, project, session }: Partial<InputOf<typeof FILTERS>>,
  caller: Caller,
): Promise<Scope> {
  const from = since === undefined ? ALL_TIME.from : (await readPeriod(since, "--since")).from;
  const to = until === undefined ? ALL_TIME.to : (await readPeriod(until, "--until")).to;
  if (from >= to) throw new UsageError(`--since (${since}) is after --until (${until}). Swap them.`);
  return {
    from,
    to,
    projects: project === undefined ? undefined : requireProjects(caller.archive, project),
    session: session === undefined ? undefined : requireSession(session, caller).id,
  };
}

export function requireSession(id: string, caller: Caller): Session {
  const { archive } = caller;
  if (id.toLowerCase() === "current") return requireCurrentSession(caller);
  const exact = findSession(archive, id);
  const [found, ...others] = exact ? [exact] : findSessionsByPrefix(archive, id.toLowerCase());
  if (!found) throw new UsageError(`No session's id starts with "${id}". \`ccrecall sessions\` lists them.`);
  if (others.length > 0) {
    throw new UsageError(
      `Several sessions start with "${id}": ${[found, ...others].map(({ uid }) => uid).join(", ")}.`,
    );
  }
  return found;
}

/** The session that the command runs in, else the latest in this folder, else the latest in its repository. */
function requireCurrentSession({ archive, cwd, session }: Caller): Session {
  const found = session ? findSession(archive, session) : findLatestSession(archive, cwd, projectAround(archive, cwd));
  if (found) return found;
  throw new UsageError(
    session
      ? "This session has no messages on disk yet."
      : `No session has run in ${cwd}. \`ccrecall sessions\` lists all.`,
  );
}
