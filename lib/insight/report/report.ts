import type { Archive } from "../../archive/archive.ts";
import type { StoredEvent } from "../../archive/events.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import { describeSession, type SessionOverview } from "../../sessions/overview.ts";
import { best, groupBy, sum } from "../../system/collections.ts";
import { formatDuration, SECOND } from "../../system/time.ts";
import { shorten } from "../../text/shorten.ts";
import { type Correction, findCorrections } from "../../turns/corrections.ts";
import { wordingOf } from "../../turns/sentences.ts";
import { type Contradiction, findContradictions } from "./claims.ts";
import { errorLineOf, findRecurringErrors, keepFailed, kindOfError, subjectOf } from "./errors.ts";
import { cite, countSessions, type Evidence, type Reviewed } from "./evidence.ts";
import { findStreaks, isLoop, type Streak } from "./loops.ts";
import { findLargestWaste, measureWork } from "./waste.ts";

const SUBJECT_LENGTH = 70;
const MAX_EXAMPLES = 2;

export interface Finding {
  summary: string;
  evidence: Evidence[];
}

export interface Report {
  sessions: SessionOverview[];
  workSeconds: number;
  waste: (Finding & { seconds: number }) | null;
  loops: (Finding & { failures: number; passed: boolean })[];
  errors: (Finding & { kind: string; count: number })[];
  corrections: Finding[];
  contradictions: Finding[];
  recurring: (Finding & { sessions: number })[];
  /** The model's, if it was asked and answered. */
  reading?: Finding[];
}

export function buildReport(archive: Archive, reviewed: Reviewed[]): Report {
  const found = reviewed.map(({ events }) => {
    const streaks = findStreaks(events);
    const claims = findContradictions(events);
    return { loops: streaks.filter(isLoop), claims, waste: findLargestWaste(events, streaks, claims) };
  });
  const failures = reviewed.flatMap(({ events }) => keepFailed(events));
  const corrections = reviewed.flatMap(({ events }) => findCorrections(events));
  const waste = best(
    found.flatMap((each) => each.waste ?? []),
    ({ duration }) => duration,
  );
  return {
    sessions: reviewed.map(({ session }) => describeSession(archive, session)),
    workSeconds: Math.round(sum(reviewed, ({ events }) => measureWork(events)) / SECOND),
    waste: waste
      ? {
          summary: `${formatDuration(waste.duration)} on ${waste.cause}`,
          seconds: Math.round(waste.duration / SECOND),
          evidence: [cite(archive, waste.event, waste.quote)],
        }
      : null,
    loops: found
      .flatMap(({ loops }) => loops.map((loop) => describeLoop(archive, loop)))
      .sort((a, b) => b.failures - a.failures),
    errors: [...groupBy(failures, kindOfError)]
      .map(([kind, same]) => ({
        kind,
        count: same.length,
        summary: `${same.length} × ${kind}`,
        evidence: same.slice(0, 1).map((failure) => citeFailure(archive, failure)),
      }))
      .sort((a, b) => b.count - a.count),
    corrections: corrections.map(({ event, sentence, isStanding }) => ({
      summary: isStanding ? "instruction" : "correction",
      evidence: [cite(archive, event, sentence)],
    })),
    contradictions: found.flatMap(({ claims }) => claims.map((claim) => describeContradiction(archive, claim))),
    recurring: findRecurring(archive, failures, corrections),
  };
}

export function citeFailure(archive: Archive, failure: StoredEvent): Evidence {
  return cite(archive, failure, `${shorten(subjectOf(failure), SUBJECT_LENGTH)} → ${errorLineOf(failure)}`);
}

function describeLoop(archive: Archive, { first, failures, passed }: Streak): Report["loops"][number] {
  const ending = passed ? "then passed" : "and was not seen to pass";
  return {
    summary: `${shorten(subjectOf(first), SUBJECT_LENGTH)} failed ${failures} times, ${ending}`,
    failures,
    passed,
    evidence: [cite(archive, first, errorLineOf(first))],
  };
}

function describeContradiction(archive: Archive, { claim, sentence, answer }: Contradiction): Finding {
  return {
    summary: "said to be done, but was not",
    evidence: [cite(archive, claim, `agent: ${sentence}`), cite(archive, answer, `you: ${answer.text}`)],
  };
}

function findRecurring(archive: Archive, failures: StoredEvent[], corrections: Correction[]): Report["recurring"] {
  const said = [...groupBy(corrections, ({ sentence }) => wordingOf(sentence)).values()]
    .filter((same) => countSessions(same.map(({ event }) => event)) > 1)
    .map((same) => describeRecurrence("words of yours", same, ({ event, sentence }) => cite(archive, event, sentence)));
  const failed = findRecurringErrors(failures)
    .map((same) => same.map((event) => ({ event })))
    .map((same) => describeRecurrence("error", same, ({ event }) => citeFailure(archive, event)));
  return [...said, ...failed];
}

/** Only the examples are cited, since that takes several queries. */
function describeRecurrence<Item extends { event: StoredEvent }>(
  noun: string,
  items: Item[],
  citeItem: (item: Item) => Evidence,
): Report["recurring"][number] {
  const sessions = [...groupBy(items, ({ event }) => sessionOfRow(event.id)).values()];
  return {
    summary: `the same ${noun} in ${sessions.length} sessions`,
    sessions: sessions.length,
    evidence: sessions.slice(0, MAX_EXAMPLES).flatMap((own) => own.slice(0, 1).map(citeItem)),
  };
}
