import { existsSync, statSync } from "node:fs";
import { type Archive, openForReading, verifyArchive } from "../../lib/archive/archive.ts";
import { listBackups } from "../../lib/archive/backups.ts";
import { listFailedCalls, listOwnSpend, totalCallsSince } from "../../lib/archive/calls.ts";
import { listPendingDays } from "../../lib/archive/days.ts";
import { countHistory, getSession } from "../../lib/archive/sessions.ts";
import { listPendingSlots } from "../../lib/archive/slots.ts";
import { type Config, loadConfig } from "../../lib/config.ts";
import { addUp } from "../../lib/cost/cost.ts";
import { describeCost } from "../../lib/cost/format.ts";
import { loadPriceList } from "../../lib/cost/prices.ts";
import { isOtherAgent } from "../../lib/model/backend.ts";
import { chooseBackend } from "../../lib/model/backends.ts";
import { hasCallsLeft } from "../../lib/model/budget.ts";
import { adoptWorkerEnvironment } from "../../lib/model/environment.ts";
import { openModel } from "../../lib/model/model.ts";
import { findSubstitution } from "../../lib/model/substitution.ts";
import { type Check, type Finding, fail, pass, runCheck } from "../../lib/setup/check.ts";
import { findAllTranscripts } from "../../lib/sources/sources.ts";
import { sum } from "../../lib/system/collections.ts";
import { readLastError } from "../../lib/system/error-log.ts";
import { paths } from "../../lib/system/paths.ts";
import { ALL_TIME, formatDuration, formatMoment, HOUR, localMidnight } from "../../lib/system/time.ts";
import { findWorker } from "../../lib/system/worker.ts";
import { countOf, listSome } from "../../lib/text/shorten.ts";
import { listConflictCopies } from "../../lib/timeline/conflicts.ts";
import { listWaitingForFolder } from "../../workers/ingest/unknown-folder.ts";
import { listUnread } from "../../workers/ingest/unread.ts";
import { checkFormats } from "./check-formats.ts";
import { checkPrivacy } from "./check-privacy.ts";
import { checkSetup } from "./check-setup.ts";

/** A session that no hook reported waits for the next scan. A longer wait than this means that something is wrong. */
const BEHIND_AFTER = HOUR;
const ERROR_IS_NEWS_FOR = HOUR;
const SYNC = "Run `ccrecall sync`.";
const NO_FOLDER = "whose folder is unknown and may be excluded or private";
const OTHER_AGENT = "other agents' sessions are summarised only by a back end that you choose (summaryBackend)";
const OTHER_PROVIDER = "their sessions ran, or may have run, under another provider than your usual one";

/** Runs all the checks of `doctor`. They change nothing and use no quota. */
export async function examine(): Promise<Check[]> {
  const setup = await checkSetup();
  const own = await Promise.all([
    runCheck("Settings", checkSettings),
    runCheck("Privacy", checkPrivacy),
    runCheck("Model", checkModel),
    runCheck("Archive", checkArchive, SYNC),
    runCheck("Log", () => checkLog(openForReading())),
    runCheck("Formats", () => checkFormats(openForReading(), findAllTranscripts())),
    runCheck("Conflicts", checkConflicts),
    runCheck("Pending", () => checkPending(openForReading(), loadConfig())),
    runCheck("Today", () => checkSpend(openForReading(), loadConfig())),
    runCheck("Last error", checkLastError),
  ]);
  return [...setup, ...own];
}

function checkSettings(): Finding {
  const { bucketMinutes, summaryLanguage, summaryModel, summaryBackend } = loadConfig();
  return pass(`${bucketMinutes}-minute slots, summarised in ${summaryLanguage} by ${summaryModel} (${summaryBackend})`);
}

async function checkModel(): Promise<Finding> {
  adoptWorkerEnvironment();
  const found = await chooseBackend(loadConfig(), "background").check();
  return found ? fail(found.problem, found.fix) : pass("ready for the worker's calls");
}

function checkArchive(): Finding {
  const archive = openForReading();
  if (!existsSync(paths.archive)) return fail("not created yet", SYNC);
  verifyArchive(archive);
  const { sessions, events } = countHistory(archive);
  const megabytes = (statSync(paths.archive).size / 1e6).toFixed(1);
  const backups = countOf(listBackups().length, "backup");
  return pass(`${countOf(sessions, "session")}, ${countOf(events, "event")}, ${megabytes} MB, ${backups}`);
}

function checkLog(archive: Archive): Finding {
  const changed = listUnread(archive, findAllTranscripts(), () => {});
  const waiting = new Set(listWaitingForFolder(changed));
  const unread = changed.filter((file) => !waiting.has(file));
  const worker = findWorker() ? "; the worker is running" : "";
  const held = waiting.size > 0 ? `; not recorded: ${countOf(waiting.size, "Cursor chat")} ${NO_FOLDER}` : "";
  if (unread.length === 0) return pass(`up to date${worker}${held}`);
  const age = Date.now() - unread.reduce((oldest, { modified }) => Math.min(oldest, modified), Date.now());
  const kilobytes = Math.ceil(sum(unread, ({ size, offset }) => size - offset) / 1000);
  const detail = `${formatDuration(age)} behind: ${kilobytes} KB in ${countOf(unread.length, "transcript")} unread${worker}${held}`;
  return age < BEHIND_AFTER || worker ? pass(detail) : fail(detail, SYNC);
}

function checkConflicts(): Finding {
  const copies = listConflictCopies();
  if (copies.length === 0) return pass("none");
  return fail(
    `a sync tool left copies, which are not searched: ${listSome(copies, 3)}`,
    "Move what you want from each into the original, then delete it.",
  );
}

function checkPending(archive: Archive, config: Config): Finding {
  const substitution = findSubstitution(archive, config.summaryModel);
  if (substitution) return fail(substitution.message, "Run `ccrecall config set summaryModel MODEL`.");
  const model = openModel(archive, config, "background");
  const pending = listPendingSlots(archive);
  const held = pending.filter((slot) => !model.acceptsApart(slot.session));
  const ofOtherAgents = held.filter((slot) => isOtherAgent(getSession(archive, slot.session).agent)).length;
  const days = listPendingDays(archive).length;
  const failed = listFailedCalls(archive);
  const parts = [
    pending.length + days > 0
      ? `${countOf(pending.length, "entry", "entries")} and ${countOf(days, "daily summary", "daily summaries")}`
      : "nothing",
  ];
  if (ofOtherAgents > 0) parts.push(`${ofOtherAgents} of them stay plain: ${OTHER_AGENT}`);
  if (held.length > ofOtherAgents) parts.push(`${held.length - ofOtherAgents} of them stay plain: ${OTHER_PROVIDER}`);
  if (!failed[0] || pending.length + days === 0) return pass(parts.join("; "));
  parts.push(
    `${countOf(failed.length, "call")} failed, the last at ${formatMoment(failed[0].time)}: ${failed[0].message}`,
  );
  return fail(parts.join("; "), "Once that is fixed, run `ccrecall sync`. The worker also tries again by itself.");
}

function checkSpend(archive: Archive, { dailyCallCap }: Config): Finding {
  const { calls, automatic, tokens } = totalCallsSince(archive, localMidnight(Date.now()));
  const cost = addUp(listOwnSpend(archive, { ...ALL_TIME, from: localMidnight(Date.now()) }), loadPriceList(archive));
  const detail = `${countOf(calls, "call")} (${automatic} automatic, of ${dailyCallCap} allowed), ${countOf(tokens, "token")}, ${describeCost(cost)}`;
  if (dailyCallCap === 0 || hasCallsLeft(archive, dailyCallCap, "automatic")) return pass(detail);
  return fail(detail, "Summaries continue tomorrow. To allow more calls, run `ccrecall config set dailyCallCap N`.");
}

function checkLastError(): Finding {
  const error = readLastError();
  if (!error) return pass("none");
  const detail = `${formatMoment(error.time)} ${error.message}`;
  if (Date.now() - error.time > ERROR_IS_NEWS_FOR) return pass(detail);
  return fail(detail, `Run \`ccrecall sync\` to see whether it still happens. Earlier ones are in ${paths.errorLog}.`);
}
