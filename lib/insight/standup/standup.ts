import type { Archive } from "../../archive/archive.ts";
import { listOtherCommits } from "../../archive/commits.ts";
import type { IndexedEntry } from "../../archive/entries.ts";
import type { Scope } from "../../archive/scope.ts";
import { findSlot } from "../../archive/slots.ts";
import { shortenHash } from "../../commits/describe.ts";
import type { Facts } from "../../events/entry-facts.ts";
import { groupBy, unique } from "../../system/collections.ts";
import { coveredTime } from "../../system/time.ts";
import { codeSpan } from "../../text/markdown.ts";
import { findLooseEnds, labelLooseEnd } from "../brief/loose-ends.ts";
import { choosePoints, type Point } from "./points.ts";

/** Only a project's latest sessions are searched for what is open. */
const MAX_OPEN_SESSIONS = 4;

export interface ProjectReport {
  project: string;
  /** The model's summary. `done` then holds only what the model was not shown. */
  prose: string | null;
  done: Point[];
  /** How many more pieces of work there were. */
  more: number;
  commits: Facts["commits"];
  pullRequests: Facts["pullRequests"];
  open: string[];
}

/** The model's summary of a project, and the entries that it was written from. */
export interface Prose {
  text: string;
  entries: IndexedEntry[];
}

/** The project with the most time first. */
export function reportProjects(
  archive: Archive,
  scope: Scope,
  entries: IndexedEntry[],
  prose?: Map<string, Prose>,
): ProjectReport[] {
  const worked = groupBy(entries, ({ label }) => label);
  const committed = groupBy(listOtherCommits(archive, scope), ({ project }) => project);
  return unique([...worked.keys(), ...committed.keys()])
    .map((project): [string, IndexedEntry[]] => [project, worked.get(project) ?? []])
    .sort(([, a], [, b]) => coveredTime(b) - coveredTime(a))
    .map(([project, own]) => {
      const written = prose?.get(project);
      const others = (committed.get(project) ?? []).map(({ hash, subject }) => ({ hash: shortenHash(hash), subject }));
      return {
        project,
        prose: written?.text ?? null,
        ...choosePoints(written ? own.filter((entry) => !written.entries.includes(entry)) : own),
        commits: [...listCommits(own), ...others],
        pullRequests: listPullRequests(own),
        open: listOpen(archive, own),
      };
    });
}

/** Beside the user's own work, a script's run is worth telling only if it changed something. */
export function dropIdleRuns(entries: IndexedEntry[]): IndexedEntry[] {
  if (entries.every(({ headless }) => headless)) return entries;
  const changing = entries.filter(
    ({ facts }) => facts.files.length + facts.commits.length + facts.pullRequests.length > 0,
  );
  const sessions = new Set(changing.map(({ session }) => session));
  return entries.filter(({ headless, session }) => !headless || sessions.has(session));
}

/** An amended commit has a new hash and the same subject. */
function listCommits(entries: IndexedEntry[]): Facts["commits"] {
  const commits = entries.flatMap(({ facts }) => facts.commits);
  return [...new Map(commits.map((commit) => [commit.subject || commit.hash, commit])).values()];
}

function listPullRequests(entries: IndexedEntry[]): ProjectReport["pullRequests"] {
  const requests = entries.flatMap(({ facts }) => facts.pullRequests);
  return [...new Map(requests.map((request) => [request.url, request])).values()];
}

/** What the sessions of each branch's last day left. A closing question is for the user, not for their team. */
function listOpen(archive: Archive, entries: IndexedEntry[]): string[] {
  const lastDates = new Map(entries.map(({ branch, date }) => [branch, date]));
  const endings = [...new Map(entries.map((entry) => [entry.session, entry])).values()]
    .filter(({ branch, date }) => lastDates.get(branch) === date)
    .sort((a, b) => b.from - a.from)
    .slice(0, MAX_OPEN_SESSIONS);
  return unique(
    endings.flatMap((entry) => {
      const slot = findSlot(archive, entry);
      if (!slot) return entry.facts.failing.map((command) => `Failing: ${codeSpan(command)}`);
      const { unfinished, failing } = findLooseEnds(archive, slot);
      return [
        ...(failing ? [`Failing: ${codeSpan(failing.command)}`] : []),
        ...unfinished.filter(({ kind }) => kind !== "question").map(labelLooseEnd),
      ];
    }),
  );
}
