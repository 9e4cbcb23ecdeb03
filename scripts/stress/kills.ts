import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, rmSync, watch } from "node:fs";
import { join, relative } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { wrap } from "../../lib/archive/archive.ts";
import { listThreads } from "../../lib/archive/threads.ts";
import { groupBy } from "../../lib/system/collections.ts";
import { makeFolder, readText } from "../../lib/system/files.ts";
import { listFormerSlugs } from "../../lib/threads/rearrange.ts";
import { threadFileName } from "../../lib/timeline/thread-file.ts";
import { WEEK } from "../demo/week.ts";
import { writeDays } from "../demo/write-days.ts";
import { assertNothingLeft, type Subject } from "./subject.ts";

const SEED = 1;
/** A timed kill comes within this share of an undisturbed run, so that several hit one home. */
const LATEST_KILL = 0.4;
/** A moment is a whole number below this. */
const MOMENTS = 1000;
const MOST_CHANGES = 32;
const STAGES: Record<string, string> = { entry: "summaries", project: "rollups", thread: "threads" };
const ROWS = [
  "SELECT key, time, kind, text, output FROM events",
  "SELECT sum(requests), sum(output) FROM spend",
  'SELECT file, kind, "from", text, details, tags FROM notes',
];

type Rename = [from: string, to: string];

interface Outcome {
  files: { name: string; lines: string[] }[];
  tables: string[][];
}

/** Kills `sync` again and again until one run gets through, and compares the home with an undisturbed one. */
export async function kills(subject: Subject, runs = 200): Promise<string> {
  const sync = subject.cli("sync", "--backfill", "all", "--yes");
  // The machine's name is made by the first run, and is in every marker.
  await subject.run(subject.cli("sync", "--no-llm"));
  writeDays(
    subject.config,
    WEEK.filter(({ daysAgo }) => daysAgo > 1),
    new Date(),
  );
  const untouched = join(subject.root, "untouched");
  cpSync(subject.config, untouched, { recursive: true });
  const { durationMs } = await subject.start(sync);
  const renames = listRenames(subject);
  const expected = readOutcome(subject, renames);
  assert(
    expected.files.some(({ name }) => name.startsWith("threads/")),
    "The history makes no thread",
  );

  const moments = fc.sample(fc.noBias(fc.integer({ min: 0, max: MOMENTS - 1 })), { seed: SEED, numRuns: runs * 10 });
  const lastAsked = join(subject.root, "last-asked");
  const hits: string[] = [];
  let homes = 0;
  for (; hits.length < runs; homes++) {
    // The folder itself stays, since a new one would be another machine.
    for (const path of [...readdirSync(subject.config).map(subject.path), lastAsked]) rmSync(path, { recursive: true });
    cpSync(untouched, subject.config, { recursive: true });
    while (hits.length < runs && (await killSoon(subject, sync, moments.pop() ?? 0, durationMs)))
      hits.push(STAGES[readText(lastAsked) ?? ""] ?? "ingest and log");
    await subject.run(sync);
    assert.deepEqual(readOutcome(subject, renames), expected);
    await assertNothingLeft(subject);
  }
  const stages = [...groupBy(hits, (stage) => stage)].map(([stage, own]) => `${stage} ${own.length}`).join(", ");
  return `${hits.length} kills (${stages}) in ${homes} homes, each the same as the undisturbed one`;
}

/** Writes are too brief for a timer to hit, so an odd `moment` counts changes of files in place of time. */
async function killSoon(subject: Subject, command: string[], moment: number, wholeRun: number): Promise<boolean> {
  const folders = ["work-timeline", "work-timeline/threads"].map(subject.path);
  folders.forEach(makeFolder);
  const run = subject.start(command);
  const kill = (): boolean => run.kill("SIGKILL");
  let changesLeft = moment % MOST_CHANGES;
  const watchers = moment % 2 ? folders.map((folder) => watch(folder, () => --changesLeft <= 0 && kill())) : [];
  const timer = moment % 2 ? undefined : setTimeout(kill, (moment / MOMENTS) * wholeRun * LATEST_KILL);
  const { signal } = await run;
  clearTimeout(timer);
  for (const watcher of watchers) watcher.close();
  return signal === "SIGKILL";
}

/** A kill in the middle of a rename leaves a thread under its earlier file name. Only that may differ. */
function listRenames(subject: Subject): Rename[] {
  const database = new DatabaseSync(subject.path("ccrecall/archive.db"));
  const threads = listThreads(wrap(database));
  database.close();
  return threads.flatMap(({ slug, aliases }) =>
    listFormerSlugs(aliases)
      .filter((former) => !threads.some((thread) => thread.slug === former))
      .map((former): Rename => [threadFileName(former), threadFileName(slug)]),
  );
}

function readOutcome(subject: Subject, renames: Rename[]): Outcome {
  const rename = (text: string): string => renames.reduce((renamed, [from, to]) => renamed.replaceAll(from, to), text);
  const timeline = subject.path("work-timeline");
  const files = readdirSync(timeline, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => ({ name: rename(relative(timeline, path)), lines: rename(readFileSync(path, "utf8")).split("\n") }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const archive = new DatabaseSync(subject.path("ccrecall/archive.db"));
  const tables = ROWS.map((sql) => archive.prepare(sql).all());
  archive.close();
  return { files, tables: tables.map((rows) => rows.map((row) => rename(JSON.stringify(row))).sort()) };
}
