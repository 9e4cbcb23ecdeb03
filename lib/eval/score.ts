import type { Archive } from "../archive/archive.ts";
import { EVERYTHING } from "../archive/scope.ts";
import { findSessionsByPrefix } from "../archive/sessions.ts";
import { asksAboutThePast } from "../recall/gate.ts";
import { search } from "../recall/search.ts";
import { groupBy, sum } from "../system/collections.ts";
import { formatTable } from "../text/layout.ts";
import type { Style } from "../text/style.ts";
import { type InjectionOutcome, tryInjection } from "./inject.ts";
import type { GatePrompt, Question } from "./questions.ts";

const HITS_SCORED = 10;

export interface Outcome extends Question, InjectionOutcome {
  /** Of the first right session, from 1; null if none is among the hits. */
  rank: number | null;
  confident: boolean;
}

/** So many of so many. */
type Share = [number, number];

interface TierScores {
  tier: string;
  questions: number;
  hit1: number;
  hit5: number;
  mrr: number;
  injected: number;
  /** Of the questions that have evidence. */
  answered: Share;
}

export interface Scores {
  tiers: TierScores[];
  negativesNotConfident: Share;
  rightFirstHitsConfident: Share;
  gate: { recallFired: Share; otherFired: Share };
  outcomes: Outcome[];
}

/** Asks each question as typed: of `search` with no filter, and of the prompt hook. */
export async function askQuestions(archive: Archive, questions: Question[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const typed of questions) {
    const each = { ...typed, sessions: typed.sessions.map((id) => completeId(archive, id)) };
    const { hits, confident } = await search(archive, [each.question], { scope: EVERYTHING, limit: HITS_SCORED });
    const rank = hits.findIndex(({ session }) => session !== null && each.sessions.includes(session)) + 1;
    outcomes.push({ ...each, rank: rank || null, confident, ...(await tryInjection(archive, each)) });
  }
  return outcomes;
}

/** As in other commands, a session may be named by the start of its id. */
function completeId(archive: Archive, id: string): string {
  const [only, another] = findSessionsByPrefix(archive, id);
  return only && !another ? only.uid : id;
}

export function score(outcomes: Outcome[], prompts: GatePrompt[]): Scores {
  const answerable = outcomes.filter(({ sessions }) => sessions.length > 0);
  const byTier = [...groupBy(answerable, ({ tier }) => tier)];
  const fires = ({ prompt }: GatePrompt): boolean => asksAboutThePast(prompt);
  return {
    tiers: [...byTier, ...(byTier.length > 1 ? [["all", answerable] as const] : [])].map(([tier, own]) => ({
      tier,
      questions: own.length,
      hit1: own.filter(({ rank }) => rank === 1).length,
      hit5: own.filter(({ rank }) => rank && rank <= 5).length,
      mrr: sum(own, ({ rank }) => (rank ? 1 / rank : 0)) / own.length,
      injected: own.filter(({ injected }) => injected).length,
      answered: shareOf(
        own.filter(({ answered }) => answered !== null),
        ({ answered }) => answered === true,
      ),
    })),
    negativesNotConfident: shareOf(
      outcomes.filter(({ sessions }) => sessions.length === 0),
      ({ confident }) => !confident,
    ),
    rightFirstHitsConfident: shareOf(
      outcomes.filter(({ rank }) => rank === 1),
      ({ confident }) => confident,
    ),
    gate: {
      recallFired: shareOf(
        prompts.filter(({ recall }) => recall),
        fires,
      ),
      otherFired: shareOf(
        prompts.filter(({ recall }) => !recall),
        fires,
      ),
    },
    outcomes,
  };
}

export function formatScores(
  { tiers, negativesNotConfident, rightFirstHitsConfident, gate }: Scores,
  style: Style,
): string {
  const table = formatTable(
    tiers,
    [
      { title: "tier", cell: ({ tier }) => tier },
      { title: "questions", right: true, cell: ({ questions }) => String(questions) },
      { title: "hit@1", right: true, cell: ({ hit1, questions }) => `${hit1} (${percent([hit1, questions])})` },
      { title: "hit@5", right: true, cell: ({ hit5, questions }) => `${hit5} (${percent([hit5, questions])})` },
      { title: "MRR", right: true, cell: ({ mrr }) => mrr.toFixed(3) },
      { title: "injected", right: true, cell: ({ injected }) => String(injected) },
      { title: "answered", right: true, cell: ({ answered: [some, all] }) => (all > 0 ? `${some} of ${all}` : "–") },
    ],
    style,
  );
  const shares: [string, Share][] = [
    ["Right first hits marked as confident", rightFirstHitsConfident],
    ["Questions about work that never happened, marked as not confident", negativesNotConfident],
    ["Questions about the past that are recognised", gate.recallFired],
    ["Other prompts taken for such a question", gate.otherFired],
  ];
  const lines = shares
    .filter(([, [, all]]) => all > 0)
    .map(([label, share]) => `${label}: ${share[0]} of ${share[1]} (${percent(share)})`);
  return [...(tiers.length > 0 ? [table] : []), ...lines].join("\n");
}

function shareOf<Item>(items: Item[], counts: (item: Item) => boolean): Share {
  return [items.filter(counts).length, items.length];
}

function percent([some, all]: Share): string {
  return `${((100 * some) / all).toFixed(1)}%`;
}
