import type { WorkEntry } from "../../archive/activity.ts";
import type { Archive } from "../../archive/archive.ts";
import { listOtherCommits } from "../../archive/commits.ts";
import type { Scope } from "../../archive/scope.ts";
import { findSlot } from "../../archive/slots.ts";
import { shortenHash } from "../../commits/describe.ts";
import { groupBy, unique } from "../../system/collections.ts";
import { coveredTime } from "../../system/time.ts";
import { codeSpan } from "../../text/markdown.ts";
import { type Commit, readCommits, readLabelled } from "../../timeline/headlines.ts";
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
  commits: Commit[];
  pullRequests: { url: string; title: string }[];
  open: string[];
}

/** The model's summary of a project, and the entries that it was written from. */
export interface Prose {
  text: string;
  entries: WorkEntry[];
}

/** The project with the most time first. */
export function reportProjects(
  archive: Archive,
  scope: Scope,
  entries: WorkEntry[],
  prose?: Map<string, Prose>,
): ProjectReport[] {
  const worked = groupBy(entries, ({ project }) => project);
  const committed = groupBy(listOtherCommits(archive, scope), ({ project }) => project);
  return unique([...worked.keys(), ...committed.keys()])
    .map((project): [string, WorkEntry[]] => [project, worked.get(project) ?? []])
    .sort(([, a], [, b]) => coveredTime(b) - coveredTime(a))
    .map(([project, own]) => {
      const written = prose?.get(project);
      const others = (committed.get(project) ?? []).map(({ hash, subject }) => ({ hash: shortenHash(hash), subject }));
      return {
        project,
        prose: written?.text ?? null,
        ...choosePoints(archive, written ? own.filter((entry) => !written.entries.includes(entry)) : own),
        commits: [...listCommits(own), ...others],
        pullRequests: listPullRequests(own),
        open: listOpen(archive, own),
      };
    });
}

/** Beside the user's own work, a script's run is worth telling only if it changed something. */
export function dropIdleRuns(entries: WorkEntry[]): WorkEntry[] {
  if (entries.every(({ headless }) => headless)) return entries;
  const changing = entries.filter(({ details }) => /^(?:files|commit|pull request): /m.test(details));
  const sessions = new Set(changing.map(({ session }) => session));
  return entries.filter(({ headless, session }) => !headless || sessions.has(session));
}

/** An amended commit has a new hash and the same subject. */
function listCommits(entries: WorkEntry[]): Commit[] {
  const commits = entries.flatMap(readCommits);
  return [...new Map(commits.map((commit) => [commit.subject || commit.hash, commit])).values()];
}

function listPullRequests(entries: WorkEntry[]): ProjectReport["pullRequests"] {
  const requests = entries
    .flatMap((entry) => readLabelled(entry, "pull request"))
    .map((line) => {
      const [url = "", ...title] = line.split(" ");
      return { url, title: title.join(" ") };
    });
  return [...new Map(requests.map((request) => [request.url, request])).values()];
}

/** What the sessions of each branch's last day left. A closing question is for the user, not for their team. */
function listOpen(archive: Archive, entries: WorkEntry[]): string[] {
  const lastFiles = new Map(entries.map(({ branch, file }) => [branch, file]));
  const endings = [...new Map(entries.map((entry) => [entry.session, entry])).values()]
    .filter(({ branch, file }) => lastFiles.get(branch) === file)
    .sort((a, b) => b.from - a.from)
    .slice(0, MAX_OPEN_SESSIONS);
  return unique(
    endings.flatMap((entry) => {
      const slot = findSlot(archive, entry);
      if (!slot) return readLabelled(entry, "failing").map((command) => `Failing: ${command}`);
      const { unfinished, failing } = findLooseEnds(archive, slot);
      return [
        ...(failing ? [`Failing: ${codeSpan(failing.command)}`] : []),
        ...unfinished.filter(({ kind }) => kind !== "question").map(labelLooseEnd),
      ];
    }),
  );
}
