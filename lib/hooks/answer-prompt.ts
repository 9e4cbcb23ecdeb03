import type { Archive } from "../archive/archive.ts";
import { loadCorpus } from "../archive/corpus.ts";
import { findLatestLoggedDay } from "../archive/days.ts";
import { EVERYTHING } from "../archive/scope.ts";
import { openArchiveFrom } from "../privacy/open-from.ts";
import { projectAround } from "../projects/lookup.ts";
import { conceptsOfText, hasSubject } from "../recall/concepts.ts";
import { findTimeHint } from "../recall/dates.ts";
import { judgePrompt, type Verdict } from "../recall/gate.ts";
import { findPlaceHint, type PlaceHint } from "../recall/place-hint.ts";
import type { NoteLoader } from "../recall/remembered-hits.ts";
import { type Findings, type SearchOptions, search } from "../recall/search.ts";
import { loadMatchingNotes } from "../remembered/load-matching.ts";
import { findHeldRows, isHeadless } from "./conversation.ts";
import { type Answer, presentDoubt, presentHits, silence } from "./present-hits.ts";
import { readSaid } from "./said.ts";

const MAX_HITS = 6;
const MAX_LISTED = 8;
/** If this conversation has such a share of the best score, it is what an unasked question is about. */
const RIVAL_SHARE = 0.6;
const GO_ON = /\b(?:continue|resume|carry on|pick up)\b/i;

interface Asker {
  session: string;
  cwd: string;
}

/** What a question gets, and why. */
export async function answerPrompt(verdict: Verdict, asker: Asker): Promise<Answer> {
  const archive = openArchiveFrom(asker.cwd);
  try {
    const seesAll = verdict.asks && !isHeadless();
    const remembered: NoteLoader = async (mayMatch) =>
      (await loadMatchingNotes(archive, asker.cwd, mayMatch)).filter(({ isHere }) => isHere || seesAll);
    if (!findLatestLoggedDay(archive) && !(await hasAny(remembered))) return silence("The log is empty so far.");
    return await (verdict.asks ? answerAboutThePast : answerIfClear)(archive, verdict, asker, remembered);
  } finally {
    archive.close();
  }
}

/** The user asked for recall, so all projects are searched, and Claude is told even if nothing matched. */
async function answerAboutThePast(
  archive: Archive,
  verdict: Verdict,
  { session, cwd }: Asker,
  remembered: NoteLoader,
): Promise<Answer> {
  const { question } = verdict;
  const place = findPlaceHint(archive, question);
  const isLeftOut = findHeldRows(archive, session);
  if (await asksWhereWorkStopped(verdict, place)) {
    if (isLeftOut && GO_ON.test(question)) return silence("It tells Claude to go on with this conversation.");
    const { answerResume } = await import("./answer-resume.ts");
    return answerResume(archive, place?.isCertain ? place : undefined, { session, cwd });
  }
  const currentProject = projectAround(archive, cwd);
  const scope = isHeadless() ? { ...EVERYTHING, projects: [currentProject ?? 0] } : EVERYTHING;
  const corpus = loadCorpus(archive);
  const options = { scope, limit: MAX_HITS, listLimit: MAX_LISTED, currentProject, remembered, corpus };
  const wasSaid = readSaid(session);

  const findings = await askElsewhere(archive, question, { ...options, isLeftOut });
  if (findings.confident) return presentHits(findings.hits, wasSaid, findings.hits.length === MAX_LISTED);
  if (findings.hasLeftOut && (await ask(archive, question, options)).confident)
    return silence("Only this conversation matches, and Claude still has it.");
  if (wasSaid(question)) return silence("This session has been told already that nothing matches it closely.");
  return presentDoubt(question, findings, scope !== EVERYTHING);
}

/** Nobody asked for recall, so only this repository is searched, and only a clear answer is given. */
async function answerIfClear(
  archive: Archive,
  { question }: Verdict,
  { session, cwd }: Asker,
  remembered: NoteLoader,
): Promise<Answer> {
  const project = projectAround(archive, cwd);
  if (project === undefined && !(await hasAny(remembered))) return silence("No session of this repository is logged.");
  if (!hasSubject(conceptsOfText(question))) return silence("It names nothing to search for.");
  const options = { scope: { ...EVERYTHING, projects: [project ?? 0] }, limit: MAX_HITS, corpus: loadCorpus(archive) };
  const isLeftOut = findHeldRows(archive, session);

  const findings = await askElsewhere(archive, question, { ...options, isLeftOut, remembered });
  const notes = findings.hits.filter(({ kind }) => kind === "remembered");
  const notesOrSilence = (reason: string): Answer =>
    notes.length > 0 ? presentHits(notes, readSaid(session), false) : silence(reason);
  if (!findings.isClear) return notesOrSilence("No other session of this repository clearly answers it.");
  if (findings.hasLeftOut && isAboutThisConversation(await ask(archive, question, options), findings))
    return notesOrSilence("This conversation matches it as well as any other, so it is about the work in hand.");
  return presentHits(findings.hits, readSaid(session), false);
}

/** Also says whether `isLeftOut` took anything away. If it did not, a search without it would find the same. */
async function askElsewhere(
  archive: Archive,
  question: string,
  { isLeftOut, ...options }: SearchOptions,
): Promise<Findings & { hasLeftOut: boolean }> {
  let hasLeftOut = false;
  const watched = (row: number, isNote: boolean): boolean => {
    const isHeld = isLeftOut?.(row, isNote) ?? false;
    hasLeftOut ||= isHeld;
    return isHeld;
  };
  const findings = await ask(archive, question, { ...options, isLeftOut: isLeftOut && watched });
  return { ...findings, hasLeftOut };
}

async function hasAny(remembered: NoteLoader): Promise<boolean> {
  return (await remembered(() => true)).length > 0;
}

/** Whether a strong hit comes in only when what the conversation holds is searched too. */
function isAboutThisConversation({ hits }: Findings, elsewhere: Findings): boolean {
  const floor = RIVAL_SHARE * (hits[0]?.score ?? 0);
  return hits.some(
    ({ session, score = 0 }) => score >= floor && elsewhere.hits.every((hit) => hit.session !== session),
  );
}

async function asksWhereWorkStopped({ topic, question }: Verdict, place: PlaceHint | undefined): Promise<boolean> {
  if (topic === "resume") return true;
  if (place) return judgePrompt(place.rest).topic === "resume";
  return !hasSubject(conceptsOfText(question)) && !(await findTimeHint(question));
}

/** In a prompt, quotes and capitals are more often emphasis than syntax. */
async function ask(archive: Archive, question: string, options: SearchOptions): Promise<Findings> {
  const findings = await search(archive, [question], options);
  const plain = question.replace(/["“”]|\b(?:AND|OR|NOT)\b/g, " ");
  return findings.confident || plain === question ? findings : search(archive, [plain], options);
}
