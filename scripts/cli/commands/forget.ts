import type { Command } from "commander";
import { chooseProject } from "../../../commands/forget/choose-project.ts";
import { describeCopies, describePlan } from "../../../commands/forget/describe.ts";
import { forget } from "../../../commands/forget/forget.ts";
import { type Plan, planForgetting } from "../../../commands/forget/plan.ts";
import { getSession } from "../../../lib/archive/sessions.ts";
import { readScope } from "../../../lib/operations/filters.ts";
import { readPeriod } from "../../../lib/recall/dates.ts";
import { type Fingerprint, FORGOTTEN, fingerprint, maskFingerprint } from "../../../lib/redact/fingerprint.ts";
import { unique } from "../../../lib/system/collections.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { findWorker, stopWorker } from "../../../lib/system/worker.ts";
import { escapeInline } from "../../../lib/text/markdown.ts";
import { oneLine } from "../../../lib/text/shorten.ts";
import { ingestAndLog, linkCommitsAndThreads } from "../../../workers/tick.ts";
import { clearProgress, confirm, inForeground } from "../foreground.ts";
import { addExamples, print } from "../terminal.ts";

const SHORTEST_MATCH = 4;
/** In other scripts, two characters may be a whole name. */
const SHORTEST_NON_ASCII_MATCH = 2;

interface ForgetOptions {
  session?: string;
  project?: string;
  before?: string;
  match?: string;
  yes?: boolean;
}

export default function define(command: Command): void {
  addExamples(command, [
    "forget --session 1a2b3c4d",
    'forget --match "Project Bluebird"',
    "forget --project acme-api --before 2026",
  ])
    .option("--session <id>", 'this session: the start of its id, or "current"')
    .option("--project <name>", "all of this project so far, by its whole name or path")
    .option("--before <date>", "everything before this date")
    .option("--match <text>", "this text, wherever it stands; with other options, the messages there that hold it")
    .option("-y, --yes", "go ahead after the preview, without asking")
    .action(run);
}

async function run({ session, project, before, match, yes }: ForgetOptions): Promise<void> {
  const given = Object.entries({ session, project, before, match }).filter(([, value]) => value !== undefined);
  const blank = given.find(([, value]) => !value?.trim());
  if (blank) throw new UsageError(`--${blank[0]} is empty. Give it a value, or leave it out.`);
  if (given.length === 0) throw new UsageError("Say what to forget: --session, --project, --before or --match.");
  const texts = match === undefined ? [] : fingerprintMatch(match);
  const mask = match === undefined ? undefined : (text: string) => texts.reduce(maskFingerprint, text);
  const until = before === undefined ? {} : { to: (await readPeriod(before, "--before")).from };

  await inForeground(async (context) => {
    const { archive } = context;
    const caller = { archive, cwd: process.cwd(), session: process.env.CLAUDE_CODE_SESSION_ID };
    const makePlan = async (): Promise<Plan> => {
      await ingestAndLog(context);
      await linkCommitsAndThreads(context);
      clearProgress();
      const place = project === undefined ? {} : chooseProject(archive, project);
      return planForgetting(archive, { ...(await readScope({ session }, caller)), ...place, ...until }, mask);
    };
    const hadWorker = findWorker() !== undefined;
    const preview = await makePlan();
    print(describePlan(archive, preview));
    if (!yes && !process.stdin.isTTY) return print("Nothing was removed. Add --yes to go ahead.");
    if (!(await confirm("Forget it? This cannot be undone.", yes))) return;

    // A worker may have added to what the preview saw, and a summary that it is writing would bring it back.
    const isCurrent = yes && !hadWorker && !findWorker();
    await stopWorker();
    const plan = isCurrent ? preview : await makePlan();
    const uids = new Set(plan.sessions.map((id) => getSession(archive, id).uid));
    await forget(context, plan, plan.mask ? texts : []);
    clearProgress();
    print(`\nForgotten. Summaries that drew on it are plain again, and owed to the model.\n${describeCopies(uids)}`);
  });
}

/** The text as it was said, and as the log writes it. */
function fingerprintMatch(match: string): Fingerprint[] {
  const text = match.trim();
  const shortest = /[^ -~]/.test(text) ? SHORTEST_NON_ASCII_MATCH : SHORTEST_MATCH;
  if (text.length < shortest || FORGOTTEN.includes(text.toLowerCase()))
    throw new UsageError(`--match must be at least ${shortest} characters, and no part of ${FORGOTTEN}.`);
  return unique([text, oneLine(match), escapeInline(match)]).map(fingerprint);
}
