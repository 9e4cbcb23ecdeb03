import { findLatestWorkTime, listWorkEntries } from "../../lib/archive/activity.ts";
import type { IndexedEntry } from "../../lib/archive/entries.ts";
import { EVERYTHING } from "../../lib/archive/scope.ts";
import { openModel } from "../../lib/model/model.ts";
import day from "../../lib/operations/day.ts";
import search from "../../lib/operations/search.ts";
import { openArchiveFrom } from "../../lib/privacy/open-from.ts";
import { DAY } from "../../lib/system/time.ts";
import { shorten } from "../../lib/text/shorten.ts";
import type { Context } from "../../workers/context.ts";
import { planHistory } from "../../workers/summarize/batches.ts";
import { describeHistoryEstimate } from "../../workers/summarize/estimate.ts";
import { ingestAndLog } from "../../workers/tick.ts";
import { describeIngested } from "./commands/sync.ts";
import { inForeground } from "./foreground.ts";
import { printOperation } from "./from-operation.ts";
import { summarizeHistory } from "./history.ts";
import { runModelStagesAndReport } from "./model-stages.ts";
import { print, say } from "./terminal.ts";

const LOOK_BACK = 30 * DAY;
const TOPIC_LENGTH = 70;

/** The end of set-up: logs the history, offers to summarise it, and shows its latest day and a question about it. */
export async function takeFirstLook(mayAsk: boolean): Promise<void> {
  print("");
  await inForeground(async (context) => {
    say(describeIngested(context, (await ingestAndLog(context, { isWholePass: true })).events));
    await runModelStagesAndReport(context);
    await offerHistory(context, mayAsk);
  });
  const entries = listRecentEntries();
  const date = entries.at(-1)?.date;
  if (!date) return;
  print(`\n$ ccrecall day ${date}\n`);
  await printOperation(day, { date });
  const topic = chooseTopic(entries, date);
  if (!topic) return;
  const question = `When did I work on ${topic}?`;
  print(`\nAsk about earlier work in any session, or with \`ccrecall search\`. For example:\n\n> ${question}\n`);
  await printOperation(search, { query: question, limit: 1 });
}

async function offerHistory(context: Context, mayAsk: boolean): Promise<void> {
  const { archive, config, mode } = context;
  const batches = planHistory(archive, openModel(archive, config, mode));
  if (batches.length === 0) return;
  if (mayAsk) await summarizeHistory(context);
  else say(`${describeHistoryEstimate(batches, config)} \`ccrecall sync --history\` starts that.`);
}

function listRecentEntries(): IndexedEntry[] {
  const archive = openArchiveFrom(process.cwd());
  try {
    const latest = findLatestWorkTime(archive, EVERYTHING);
    return latest === undefined ? [] : listWorkEntries(archive, { ...EVERYTHING, from: latest - LOOK_BACK });
  } finally {
    archive.close();
  }
}

/** What a piece of work was called, if possible before the day that was just shown. */
function chooseTopic(entries: IndexedEntry[], shown: string): string | undefined {
  const latestFirst = entries.filter(({ headless }) => !headless).toReversed();
  const ordered = [...latestFirst.filter(({ date }) => date < shown), ...latestFirst];
  const names = [
    ...ordered.flatMap(({ title, facts }) => [...facts.pullRequests.map((request) => request.title), title]),
    ...ordered.flatMap(({ facts }) => facts.commits.map(({ subject }) => subject)),
    ...ordered.flatMap(({ facts }) => facts.prompts.map(({ text }) => text)),
  ];
  const name = names.find(Boolean)?.replace(/^\w+(?:\(.+?\))?!?: /, "");
  return name && `“${shorten(name, TOPIC_LENGTH)}”`;
}
