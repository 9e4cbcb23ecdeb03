import type { Archive } from "../../lib/archive/archive.ts";
import { findAttempt } from "../../lib/archive/attempts.ts";
import type { Allowance } from "../../lib/archive/calls.ts";
import { type Day, isOver, listPendingDays } from "../../lib/archive/days.ts";
import { findSession } from "../../lib/archive/sessions.ts";
import { listDaySlots } from "../../lib/archive/slots.ts";
import type { Model } from "../../lib/model/model.ts";
import { namesUnknownHash, quote } from "../../lib/model/reply.ts";
import { overlaps, type Period } from "../../lib/system/time.ts";
import { shorten } from "../../lib/text/shorten.ts";
import { isWritable, readDayFile } from "../../lib/timeline/day-file.ts";
import type { Entry } from "../../lib/timeline/entry.ts";
import type { Context } from "../context.ts";
import { updateDay } from "../log/update-day.ts";
import { jobOf } from "../summarize/batches.ts";
import { groupByProject } from "./format-rollup.ts";
import { instructions, reply } from "./prompt.ts";
import { hashEntries, listFailures, listOpenEntries } from "./update-rollup.ts";

const MATERIAL_LENGTH = 20_000;
const ENTRY_LENGTH = 500;
/** A slot that has failed this often no longer holds up its day. */
const SLOT_TRIES = 3;

/** Has the model sum up the finished days that are pending: the wanted ones, or those in `range`. Returns how many. */
export async function rollup(context: Context, model: Model, range?: Period): Promise<number> {
  const { archive, reporter } = context;
  const allowance = range ? "requested" : "automatic";
  const days = listPendingDays(archive).filter(
    (day) => isOver(day) && isWritable(day.date) && (!range || overlaps(day, range)),
  );
  let written = 0;
  for (const [index, day] of days.entries()) {
    if (!model.canAsk(allowance)) break;
    reporter.progress("Summing up days", index, days.length);
    if (!waitsForSlots(archive, model, day) && (await rollUpDay(context, model, day, allowance))) written++;
  }
  return written;
}

export async function rollUpDay(
  context: Context,
  model: Model,
  day: Day,
  allowance: Allowance,
  force = false,
): Promise<boolean> {
  const entries = listOpenEntries(context.archive, readDayFile(day.date, day.zone));
  const sendable = entries.filter((entry) => maySend(context, model, entry));
  if (sendable.length === 0) return false;
  const material = describeDay(context.archive, sendable);
  const jobs = [`day ${day.date}`];
  return model.ask({
    purpose: "rollup",
    allowance,
    jobs,
    instructions: instructions(context.config.summaryLanguage),
    material,
    reply,
    use(report) {
      if (namesUnknownHash(JSON.stringify(report), material)) return jobs;
      updateDay(context, day.date, {
        rollup: { written: { report, inputHash: hashEntries(entries, context.identity.machine) }, force },
      });
      return [];
    },
  });
}

export function waitsForSlots(archive: Archive, model: Model, { date }: Day): boolean {
  return listDaySlots(archive, date)
    .filter((slot) => slot.state === "plain" && slot.shouldSummarize && !slot.headless && model.accepts(slot.session))
    .some((slot) => (findAttempt(archive, jobOf(slot))?.failures ?? 0) < SLOT_TRIES);
}

/** Another machine's sessions ran under a provider that this one knows nothing about. */
function maySend({ archive, identity }: Context, model: Model, { session, stamp }: Entry): boolean {
  if (stamp && stamp.machine !== identity.machine) return false;
  const known = session === undefined ? undefined : findSession(archive, session);
  return !known || model.accepts(known.id);
}

function describeDay(archive: Archive, entries: Entry[]): string {
  const length = Math.min(ENTRY_LENGTH, Math.ceil(MATERIAL_LENGTH / entries.length));
  const describe = ({ headline, facts }: Entry): string => {
    const commits = facts.commits.map(({ subject }) => `(commit: ${subject})`);
    return quote(`- ${shorten([headline, ...commits].join(" "), length)}`);
  };
  return groupByProject(entries)
    .map(([name, own]) => {
      const lines = [...own.map(describe), ...listFailures(archive, own).map((failure) => quote(`- ${failure}`))];
      return `<project name=${quote(JSON.stringify(name))}>\n${lines.join("\n")}\n</project>`;
    })
    .join("\n");
}
