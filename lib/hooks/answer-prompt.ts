import type { Archive } from "../archive/archive.ts";
import { findLatestLoggedDay } from "../archive/days.ts";
import { EVERYTHING } from "../archive/scope.ts";
import { openArchiveFrom } from "../privacy/open-from.ts";
import { projectAround } from "../projects/lookup.ts";
import { conceptsOfText, hasSubject } from "../recall/concepts.ts";
import { findTimeHint } from "../recall/dates.ts";
import { judgePrompt, type Verdict } from "../recall/gate.ts";
import { addsToSnippet, formatWhen, type Hit } from "../recall/hit.ts";
import { findPlaceHint, type PlaceHint } from "../recall/place-hint.ts";
import { type Findings, type SearchOptions, search } from "../recall/search.ts";
import { labelOfAgent } from "../sources/agents.ts";
import { ownCommand } from "../system/own-command.ts";
import { joinFacts } from "../text/layout.ts";
import { shorten } from "../text/shorten.ts";
import { findHeldRows, isHeadless } from "./conversation.ts";
import { frame, type Piece } from "./frame.ts";
import type { Reply } from "./run-hook.ts";
import { readSaid } from "./said.ts";

const MAX_HITS = 3;
const MAX_LISTED = 8;
/** A hit with less than this share of the best one's score is more likely to mislead than to help. */
const RIVAL_SHARE = 0.6;
const LISTING_ROOM = 1300;

/** What a recall question gets, and why. */
export interface Answer extends Reply {
  reason: string;
}

export async function answerPrompt(
  verdict: Verdict,
  { session, cwd }: { session: string; cwd: string },
): Promise<Answer> {
  const archive = openArchiveFrom(cwd);
  if (!findLatestLoggedDay(archive)) return silence("The log is empty so far.");
  const { question } = verdict;
  const place = findPlaceHint(archive, question);
  if (await asksWhereWorkStopped(verdict, place)) {
    const { answerResume } = await import("./answer-resume.ts");
    return answerResume(archive, place?.isCertain ? place : undefined, { session, cwd });
  }
  const currentProject = projectAround(archive, cwd);
  const scope = isHeadless() ? { ...EVERYTHING, projects: [currentProject ?? 0] } : EVERYTHING;
  const options = { scope, limit: MAX_HITS, listLimit: MAX_LISTED, currentProject };
  const isLeftOut = findHeldRows(archive, session);
  const wasSaid = readSaid(session);

  const findings = await ask(archive, question, { ...options, isLeftOut });
  if (findings.confident) return presentHits(findings.hits, wasSaid);
  if (isLeftOut && (await ask(archive, question, options)).confident)
    return silence("Only this conversation matches, and Claude still has it.");
  if (wasSaid(question)) return silence("This session has been told already that the log has nothing on it.");
  return {
    injection: admitNothing(findings, scope !== EVERYTHING),
    topics: [question],
    reason: "The distinctive part of the question matches nothing.",
  };
}

async function asksWhereWorkStopped({ topic, question }: Verdict, place: PlaceHint | undefined): Promise<boolean> {
  if (topic === "resume") return true;
  if (place) return judgePrompt(place.rest).topic === "resume";
  return !hasSubject(conceptsOfText(question)) && !(await findTimeHint(question));
}

/** In a prompt, quotes and capitals are more often emphasis than syntax. */
async function ask(archive: Archive, question: string, options: SearchOptions): Promise<Findings> {
  const findings = await search(archive, question, options);
  const plain = question.replace(/["“”]|\b(?:AND|OR|NOT)\b/g, " ");
  return findings.hits.length > 0 || plain === question ? findings : search(archive, plain, options);
}

function presentHits(hits: Hit[], wasSaid: (topic: string) => boolean): Answer {
  const top = hits[0]?.score;
  const telling = top === undefined ? hits : hits.filter(({ score = 0 }) => score >= top * RIVAL_SHARE);
  const fresh = telling.filter((hit) => !wasSaid(topicOf(hit)));
  if (fresh.length === 0) return silence("This session has been given these hits already.");
  const pieces = fresh.map((hit) =>
    formatHit(hit, top === undefined ? LISTING_ROOM / fresh.length : Number.POSITIVE_INFINITY),
  );
  const resume = fresh[0]?.resume && fresh[0].resume.length < 200 ? ` To resume the first: ${fresh[0].resume}` : "";
  const more = top === undefined && hits.length === MAX_LISTED ? "There may be more: `day DATE` has a whole day. " : "";
  const closing = `${more}To read on: ${ownCommand()} show ID --around N.${resume}`;
  const { text, used } = frame("From the user's earlier sessions, found by ccrecall for this prompt.", pieces, closing);
  const given = fresh.filter((_, index) => used.includes(pieces[index] as Piece));
  return { injection: text, topics: given.map(topicOf), reason: "The log has an answer." };
}

function formatHit(hit: Hit, room: number): Piece {
  const { project, branch, id, message, summary, from, snippet } = hit;
  const source = id ? `ID ${id}${message === null ? "" : `, N ${message}`}` : hit.file;
  const head = shorten(
    joinFacts([
      formatWhen(hit),
      project && shorten(project, 60),
      branch && shorten(branch, 60),
      labelOfAgent(hit.agent),
      source,
    ]),
    220,
  );
  const quote = from === "log" ? snippet : `${from}: ${snippet}`;
  return [
    `- ${head}`,
    ...(addsToSnippet(hit) ? [`  ${shorten(summary ?? "", 360)}`] : []),
    `  ${shorten(quote, Math.min(620, Math.floor(room)))}`,
  ];
}

function admitNothing({ missing }: Findings, isThisRepositoryOnly: boolean): string {
  const lacking = missing.length > 0 ? ` (no match for ${shorten(missing.slice(0, 4).join(", "), 120)})` : "";
  const where = isThisRepositoryOnly ? " in this repository" : "";
  return `ccrecall: the user's work log has no such work${where}${lacking}. Say so rather than guess, or search it in other words with the recall skill.`;
}

function topicOf({ session, file, snippet }: Hit): string {
  return `${session ?? file} ${snippet}`;
}

function silence(reason: string): Answer {
  return { topics: [], reason };
}
