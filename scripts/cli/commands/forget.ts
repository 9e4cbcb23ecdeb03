import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Command } from "commander";
import type { Archive } from "../../../lib/archive/archive.ts";
import { isEverything } from "../../../lib/archive/scope.ts";
import { getSession } from "../../../lib/archive/sessions.ts";
import { describeSession } from "../../../lib/insight/session-overview.ts";
import { readScope } from "../../../lib/operations/filters.ts";
import { FORGOTTEN, fingerprint, maskFingerprint } from "../../../lib/privacy/fingerprint.ts";
import { readPeriod } from "../../../lib/recall/dates.ts";
import { pythonPlaces } from "../../../lib/setup/python/places.ts";
import { findAllTranscripts } from "../../../lib/sources/sources.ts";
import { unique } from "../../../lib/system/collections.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { listFolder } from "../../../lib/system/files.ts";
import { paths } from "../../../lib/system/paths.ts";
import { formatDate } from "../../../lib/system/time.ts";
import { stopWorker } from "../../../lib/system/worker.ts";
import { escapeInline } from "../../../lib/text/markdown.ts";
import { countOf, listSome, oneLine, shorten } from "../../../lib/text/shorten.ts";
import { listConflictCopies } from "../../../lib/timeline/conflicts.ts";
import { chooseProject } from "../../../workers/forget/choose-project.ts";
import { forget } from "../../../workers/forget/forget.ts";
import { listLostEdits } from "../../../workers/forget/lost-edits.ts";
import { type Plan, planForgetting } from "../../../workers/forget/plan.ts";
import { catchUp, connect } from "../../../workers/tick.ts";
import { clearProgress, confirm, inForeground } from "../foreground.ts";
import { addExamples, print } from "../terminal.ts";

const SHORTEST_MATCH = 4;
const MAX_LISTED = 10;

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
  if (
    match !== undefined &&
    (match.trim().length < (/[^ -~]/.test(match) ? 2 : SHORTEST_MATCH) ||
      FORGOTTEN.includes(match.trim().toLowerCase()))
  ) {
    throw new UsageError(`--match must be at least ${SHORTEST_MATCH} characters, and no part of ${FORGOTTEN}.`);
  }
  const texts = match === undefined ? [] : unique([match.trim(), oneLine(match), escapeInline(match)]).map(fingerprint);
  const mask = match === undefined ? undefined : (text: string) => texts.reduce(maskFingerprint, text);
  const until = before === undefined ? {} : { to: (await readPeriod(before, "--before")).from };

  await inForeground(async (context) => {
    const { archive } = context;
    const caller = { archive, cwd: process.cwd(), session: process.env.CLAUDE_CODE_SESSION_ID };
    const makePlan = async (): Promise<Plan> => {
      await catchUp(context);
      await connect(context);
      clearProgress();
      const place = project === undefined ? {} : chooseProject(archive, project);
      return planForgetting(archive, { ...(await readScope({ session }, caller)), ...place, ...until }, mask);
    };
    const preview = await makePlan();
    print(describePlan(archive, preview));
    if (!yes && !process.stdin.isTTY) return print("Nothing was removed. Add --yes to go ahead.");
    if (!(await confirm("Forget it? This cannot be undone.", yes))) return;

    // A summary that is being written now would bring it back.
    await stopWorker();
    const plan = yes ? preview : await makePlan();
    const uids = new Set(plan.sessions.map((id) => getSession(archive, id).uid));
    await forget(context, plan, plan.mask ? texts : []);
    clearProgress();
    print(`\nForgotten. Summaries that drew on it are plain again, and owed to the model.\n${describeCopies(uids)}`);
  });
}

function describePlan(archive: Archive, plan: Plan): string {
  const { erased, masked, notes, slots, commits, sessions, scope } = plan;
  const counts = [
    countOf(erased.length + masked.length, "message"),
    `${countOf(Math.max(notes.length, slots.length), "piece")} of the log`,
    ...(commits.length > 0 ? [countOf(commits.length, "commit")] : []),
  ];
  const listed = sessions.slice(0, MAX_LISTED).map((id) => describeSession(archive, getSession(archive, id)));
  const edits = listLostEdits(archive, plan);
  const isAllBefore = scope && !isEverything(scope) && !scope.projects && scope.session === undefined;
  return [
    `${scope || erased.length > 0 ? "To be removed" : "The text is to be taken out of"}: ${counts.join(", ")}, in ${countOf(sessions.length, "session")}.`,
    ...listed.map(
      ({ id, time, project, title }) =>
        `  ${id}  ${formatDate(Date.parse(time))}  ${shorten(`${project}  ${title}`, 54)}`,
    ),
    ...(sessions.length > MAX_LISTED ? [`  and ${sessions.length - MAX_LISTED} more`] : []),
    ...(edits.length > 0 ? ["These go too, with your edits in them. Copy out what you want to keep:"] : []),
    ...edits.map((edit) => `  ${edit}`),
    ...(isAllBefore ? ["The files of those days go whole, with your own notes in them."] : []),
  ].join("\n");
}

function describeCopies(sessions: Set<string>): string {
  const transcripts = findAllTranscripts()
    .filter(({ session }) => sessions.has(session))
    .map(({ path }) => path);
  const setAside = listFolder(paths.data)
    .filter((name) => name.startsWith(`${basename(paths.archive)}.damaged-`))
    .map((name) => join(paths.data, name));
  const registry = existsSync(pythonPlaces.registry) ? [pythonPlaces.registry] : [];
  const files = [...registry, ...transcripts, ...setAside, ...listConflictCopies()];
  return [
    "Copies that ccrecall cannot reach:",
    ...(files.length > 0 ? [`  ${listSome(files, 2 * MAX_LISTED, "\n  ")}`] : []),
    "  your agent's prompt history, what was sent to a model, git, and your own backups",
    "  exports, until you export there again; other machines, until you forget it there",
  ].join("\n");
}
