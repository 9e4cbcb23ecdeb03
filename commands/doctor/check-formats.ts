import type { Archive } from "../../lib/archive/archive.ts";
import { hasSpendOf } from "../../lib/archive/requests.ts";
import { type Finding, fail, pass } from "../../lib/setup/check.ts";
import { AGENTS } from "../../lib/sources/agents.ts";
import { findGaps, type Yield } from "../../lib/sources/gaps.ts";
import type { Gap } from "../../lib/sources/source.ts";
import type { SourcedTranscript } from "../../lib/sources/sources.ts";
import { groupBy } from "../../lib/system/collections.ts";
import { DAY, formatMoment } from "../../lib/system/time.ts";
import { countOf } from "../../lib/text/shorten.ts";
import { readBatches } from "../../workers/ingest/read.ts";
import { listWhole, type UnreadFile } from "../../workers/ingest/unread.ts";

const RECENT = 14 * DAY;
const MAX_SESSIONS = 20;
/** How many sessions must lack a part before it is reported. One may lack it by chance, as after an early Esc. */
const SESSIONS_NEEDED: Record<Gap, number> = { events: 1, prompts: 2, replies: 2, usage: 2 };
const FIX =
  "The agent may have changed its format. Update ccrecall, or report the agent's version if this is the latest. " +
  "Keep the agent's files: a version that knows the format reads them again.";

/**
 * Checks that each agent's latest sessions can still be read. It reads the transcripts and not the archive, so excluded
 * or forgotten work makes no difference. It names no session, because the session may be in an excluded project.
 */
export function checkFormats(archive: Archive, transcripts: SourcedTranscript[]): Finding {
  const problems = transcripts.flatMap(({ path, problem }) => (problem ? [`${path}: ${problem}`] : []));
  const recent = listWhole(transcripts, () => {})
    .filter(({ modified }) => Date.now() - modified < RECENT)
    .sort((a, b) => b.modified - a.modified);
  const names: string[] = [];
  for (const [agent, files] of groupBy(recent, ({ transcript }) => transcript.agent)) {
    const name = AGENTS[agent]?.name ?? agent;
    names.push(name);
    const sessions = [...groupBy(files, ({ transcript }) => transcript.session).values()].slice(0, MAX_SESSIONS);
    for (const [gap, times] of collectGaps(sessions, hasSpendOf(archive, agent))) {
      if (times.length < SESSIONS_NEEDED[gap]) continue;
      const since = formatMoment(Math.min(...times));
      problems.push(`${name}: no ${gap} could be read from ${countOf(times.length, "session")} since ${since}`);
    }
  }
  if (problems.length > 0) return fail(problems.join("; "), FIX);
  return pass(names.length > 0 ? `can read the latest sessions of ${names.sort().join(", ")}` : "no recent sessions");
}

/** For each missing part, the times of the sessions that lack it and are newer than any session that has it. */
function collectGaps(latestFirst: UnreadFile[][], hasHadUsage: boolean): Map<Gap, number[]> {
  const gaps = new Map<Gap, number[]>();
  const yielded = new Set<Gap>();
  for (const files of latestFirst) {
    const { found, isUnreadable } = readYield(files);
    if (found.prompts) yielded.add("prompts");
    if (found.replies) yielded.add("replies").add("events");
    if (found.tokens) yielded.add("usage");
    if (isComplete(found)) break;
    const transcripts = files.map(({ transcript }) => transcript);
    const missing: Gap[] = isUnreadable ? ["events"] : findGaps(transcripts, found, hasHadUsage);
    const time = Math.max(...files.map(({ modified }) => modified));
    for (const gap of missing) if (!yielded.has(gap)) gaps.set(gap, [...(gaps.get(gap) ?? []), time]);
  }
  return gaps;
}

/** Finds which parts a session's files contain, and stops reading once it has seen them all. */
function readYield(files: UnreadFile[]): { found: Yield; isUnreadable: boolean } {
  const found: Yield = { prompts: false, replies: false, outages: false, requests: false, tokens: false };
  let isUnreadable = false;
  for (const { chunks, problems } of readBatches(files, ({ events }) => events)) {
    isUnreadable ||= problems.length > 0;
    for (const event of chunks.flat()) {
      found.prompts ||= event.kind === "prompt";
      found.replies ||= (event.kind === "reply" || event.kind === "tool") && !event.subagent;
      found.outages ||= event.kind === "outage";
      found.requests ||= event.kind === "usage";
      found.tokens ||= event.kind === "usage" && event.input + event.output > 0;
    }
    if (isComplete(found)) break;
  }
  return { found, isUnreadable };
}

function isComplete({ prompts, replies, tokens }: Yield): boolean {
  return prompts && replies && tokens;
}
