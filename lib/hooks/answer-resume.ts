import type { Archive } from "../archive/archive.ts";
import { type Brief, type BriefRequest, formatBriefHead, formatNewer, gatherBriefs } from "../insight/brief/brief.ts";
import { labelLooseEnd } from "../open-work/loose-ends.ts";
import { readHead } from "../projects/head.ts";
import { projectAround } from "../projects/lookup.ts";
import type { PlaceHint } from "../recall/place-hint.ts";
import { ownCommand } from "../system/own-command.ts";
import { labelOpenTasks } from "../tasks/open-tasks.ts";
import { shorten } from "../text/shorten.ts";
import { isHeadless } from "./conversation.ts";
import { frame, type Piece } from "./frame.ts";
import type { Answer } from "./present-hits.ts";
import { readSaid } from "./said.ts";

const MAX_PROJECTS = 3;
/** The characters that the briefs share, which leaves the rest of an injection to its frame. */
const ROOM = 1500;
const HEAD_LENGTH = 160;
const SHORTEST_LINE = 130;
const MAX_RESUME_LENGTH = 200;

/** Answers "where did we leave off?" for the place that it names, else for this branch, else for all recent work. */
export function answerResume(
  archive: Archive,
  named: PlaceHint | undefined,
  { session, cwd }: { session: string; cwd: string },
): Answer {
  const where = chooseWhere(archive, named, cwd);
  const { briefs, branchWithoutWork } = gatherBriefs(archive, { ...where, asker: session, limit: MAX_PROJECTS });
  const topic = `brief ${briefs.map(({ session, time }) => session + time)}`;
  if (readSaid(session)(topic)) return { topics: [], reason: "This session has been given this brief already." };
  const [latest] = briefs;
  if (!latest) {
    const injection = `ccrecall: no earlier session is logged ${where.projects ? "for this repository. The recall skill can look in other projects." : "yet."}`;
    return { injection, topics: [topic], reason: "It asks where the work stopped, and there is none." };
  }
  const instead = branchWithoutWork
    ? [[`Nothing is logged on ${shorten(branchWithoutWork, 60)}. The latest work:`]]
    : [];
  const pieces = [...instead, ...briefs.map((brief) => formatBrief(brief, ROOM / briefs.length))];
  const resume = latest.resume && latest.resume.length < MAX_RESUME_LENGTH ? ` To resume: ${latest.resume}` : "";
  const { text } = frame(
    "Where the user's work stopped, this conversation apart, found by ccrecall.",
    pieces,
    `To read on: ${ownCommand()} show ID.${resume}`,
  );
  return { injection: text, topics: [topic], reason: "It asks where the work stopped." };
}

function chooseWhere(
  archive: Archive,
  named: PlaceHint | undefined,
  cwd: string,
): Pick<BriefRequest, "projects" | "branch"> {
  const current = projectAround(archive, cwd);
  const here = { projects: [current ?? 0], branch: named?.branch ?? readHead(cwd)?.branch };
  if (isHeadless()) return here;
  if (named) return { projects: named.projects, branch: named.branch };
  return current === undefined ? {} : here;
}

function formatBrief(brief: Brief, room: number): Piece {
  const { id, done, unfinished, failing, decisions, instructions, newer, tasks } = brief;
  const head = `- ${shorten(formatBriefHead(brief), HEAD_LENGTH)} · ID ${id}`;
  const lines = [
    ...done.slice(-1).map((headline) => `Last done: ${headline}`),
    ...newer.map((stop) => `Newer work: ${formatNewer(stop)}`),
    ...(failing ? [`Failing: ${failing.command}${failing.error ? ` → ${failing.error}` : ""}`] : []),
    ...unfinished.map(labelLooseEnd),
    ...(tasks.length > 0 ? [`Open tasks: ${labelOpenTasks(tasks).join("; ")}`] : []),
    ...decisions.map((decision) => `Decided: ${decision}`),
    ...instructions.map((instruction) => `The user said: ${instruction}`),
  ];
  const shown = lines.slice(0, Math.floor(room / SHORTEST_LINE));
  // What a short line leaves of its share goes to those after it.
  let left = room - head.length;
  const fitted = shown.map((line, index) => {
    const cut = `  ${shorten(line, Math.floor(left / (shown.length - index)) - 3)}`;
    left -= cut.length + 1;
    return cut;
  });
  return [head, ...fitted];
}
