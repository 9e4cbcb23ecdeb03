import type { Command } from "commander";
import { chooseProject } from "../../../commands/forget/choose-project.ts";
import { describeCopies, describeErasures } from "../../../commands/forget/describe.ts";
import { createMatch } from "../../../commands/forget/match.ts";
import { getMark } from "../../../lib/archive/marks.ts";
import { isEverything } from "../../../lib/archive/scope.ts";
import type { Erasure } from "../../../lib/journal/records.ts";
import { readScope } from "../../../lib/operations/filters.ts";
import { refuseToUnguard } from "../../../lib/privacy/lists.ts";
import { readPeriod } from "../../../lib/recall/dates.ts";
import { recordErasures } from "../../../lib/stores/journal.ts";
import { planErasures } from "../../../lib/stores/plan.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { findWorker, stopWorker } from "../../../lib/system/worker.ts";
import { finishForgetting } from "../../../workers/forget.ts";
import { ingestAndLog, linkCommitsAndThreads } from "../../../workers/tick.ts";
import { clearProgress, confirm, inForeground } from "../foreground.ts";
import { addExamples, print } from "../terminal.ts";

interface ForgetOptions {
  session?: string;
  project?: string;
  before?: string;
  match?: string;
  insideWords?: boolean;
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
    .option("--match <text>", "these whole words, everywhere; with other options, the messages that contain them")
    .option("--inside-words", "let --match also find its text inside longer words")
    .option("-y, --yes", "go ahead after the preview, without asking")
    .action(run);
}

async function run({ session, project, before, match, insideWords = false, yes }: ForgetOptions): Promise<void> {
  const given = Object.entries({ session, project, before, match }).filter(([, value]) => value !== undefined);
  const blank = given.find(([, value]) => !value?.trim());
  if (blank) throw new UsageError(`--${blank[0]} is empty. Give it a value, or leave it out.`);
  if (given.length === 0) throw new UsageError("Say what to forget: --session, --project, --before or --match.");
  if (insideWords && !match) throw new UsageError("--inside-words needs --match.");
  const text = match === undefined ? undefined : createMatch(match, insideWords);
  const until = before === undefined ? {} : { to: (await readPeriod(before, "--before")).from };

  await inForeground(async (context) => {
    const { archive } = context;
    const caller = { archive, cwd: process.cwd(), session: process.env.CLAUDE_CODE_SESSION_ID };
    const plan = async (): Promise<Erasure[]> => {
      await ingestAndLog(context);
      await linkCommitsAndThreads(context);
      clearProgress();
      const place = project === undefined ? {} : chooseProject(archive, project);
      const selection = { ...(await readScope({ session }, caller)), ...place, ...until };
      const erasures = planErasures(archive, context.identity.machine, selection, text?.mask);
      if (!text || !isEverything(selection)) return erasures;
      refuseToUnguard(archive, text.mask);
      return erasures.map((erasure) => ({ ...erasure, texts: text.texts }));
    };
    const hadWorker = findWorker() !== undefined;
    const preview = await plan();
    print(describeErasures(context, preview, text));
    if (!yes && !process.stdin.isTTY) return print("Nothing was removed. Add --yes to go ahead.");
    if (!(await confirm("Forget it? This cannot be undone.", yes))) return;

    // A worker may have added to what the preview saw, and a summary that it is writing would bring it back.
    const isCurrent = yes && !hadWorker && !findWorker();
    await stopWorker();
    const erasures = isCurrent ? preview : await plan();
    recordErasures(erasures);
    await finishForgetting(context);
    // Only reading another session's transcript again shows that it repeats the forgotten work.
    if (getMark(archive, "orphanedCopies")) await ingestAndLog(context);
    clearProgress();
    const copies = describeCopies(new Set(erasures.flatMap(({ touched = [] }) => touched)));
    print(
      `\nForgotten. Summaries that used it were replaced by plain entries, which will be summarised again later.\n${copies}`,
    );
  });
}
