import assert from "node:assert/strict";
import { appendFileSync, lstatSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { listFolder, makeFolder } from "../../lib/system/files.ts";
import { DAY, HOUR } from "../../lib/system/time.ts";
import { WEEK } from "../demo/week.ts";
import { writeDays } from "../demo/write-days.ts";
import { assertLoggedOnce, type Subject } from "./subject.ts";

const DATE = "2026-03-02";
const NOON = Date.parse(`${DATE}T12:00Z`);
const DAY_FILE = `work-timeline/${DATE}.md`;
const PROMPTS = ["before the fault", "during the fault"] as const;
/** Linux only: the mount is seen by one command, and goes with it. */
const WITH_OWN_MOUNTS = ["/usr/bin/unshare", "--map-root-user", "--mount"];

/** Runs `sync` on a disk with less and less room, then again with room to spare. */
export async function fullDisk(subject: Subject, runs = 12): Promise<string> {
  let failures = 0;
  const prompts: string[] = [];
  for (let run = 0; run < runs; run++) {
    prompts.push(`with room ${run}`);
    subject.talk(`with room ${run}`, NOON + run * HOUR);
    const { failed, stderr } = await syncAfter(
      subject,
      `cp -a .claude kept && mount -t tmpfs -o size=8m none .claude && cp -a kept/. .claude && rm -r kept
      head -c ${(runs - run - 1) * 64}k /dev/zero >.claude/room; cat /dev/zero >.claude/filler 2>/dev/null; rm .claude/room`,
      "rm .claude/filler; cp -a .claude kept && umount .claude && rm -r .claude && mv kept .claude",
    );
    if (failed) assert.match(stderr, /disk|space/i);
    failures += Number(failed);
    await sync(subject);
    assertLoggedOnce(subject, prompts);
  }
  assert(failures > 0, "The disk was never full");
  assert.deepEqual(
    listFolder(subject.path("work-timeline")).filter((name) => !/^threads$|\.md$/.test(name)),
    [],
  );
  return `${failures} of ${runs} runs ran out of room and said so; the next run made each good`;
}

export async function readOnlyFolder(subject: Subject): Promise<string> {
  await logFirstTurn(subject);
  for (const folder of ["ccrecall", "work-timeline"]) {
    const { failed, stderr } = await syncAfter(subject, `mount --bind -o ro .claude/${folder} .claude/${folder}`);
    assert(failed && /read-?only|unable to open/i.test(stderr), `With ${folder} read-only: ${stderr}`);
  }
  await sync(subject);
  assertLoggedOnce(subject, [...PROMPTS]);
  return "sync failed and said why; the next run made it good";
}

/** The vault is on a drive that is away for one run. */
export async function linkedDay(subject: Subject): Promise<string> {
  await logFirstTurn(subject);
  const [vault, link] = [join(subject.root, "vault"), subject.path(DAY_FILE)];
  makeFolder(vault);
  renameSync(link, join(vault, "day.md"));
  symlinkSync(join(vault, "day.md"), link);
  appendFileSync(link, "\nMy own note.\n");
  await sync(subject);
  renameSync(vault, `${vault}-away`);
  subject.talk("while the vault is away", NOON + 2 * HOUR);
  await subject.start(subject.cli("sync", "--no-llm"));
  renameSync(`${vault}-away`, vault);
  await sync(subject);
  assert(lstatSync(link).isSymbolicLink(), "The link was replaced by a file");
  assert.match(subject.readLog(), /My own note/);
  assertLoggedOnce(subject, [...PROMPTS, "while the vault is away"]);
  return "the link and the user's note stay, also after the vault was away";
}

export async function newerArchive(subject: Subject): Promise<string> {
  await logFirstTurn(subject);
  const path = subject.path("ccrecall/archive.db");
  const archive = new DatabaseSync(path);
  archive.exec("PRAGMA user_version = 9999; PRAGMA application_id = 9999");
  archive.close();
  const before = readFileSync(path);
  for (const args of [["sync"], ["search", "fault"]]) {
    assert.match((await subject.start(subject.cli(...args))).stderr, /newer ccrecall/);
  }
  assert(readFileSync(path).equals(before), "The archive was changed");
  return "refused, and not changed by a byte";
}

export async function deletedTranscripts(subject: Subject): Promise<string> {
  writeDays(subject.config, WEEK, new Date(Date.now() - DAY));
  await sync(subject);
  const { hits } = JSON.parse(await subject.run(subject.cli("search", "pagination", "--raw", "--json")));
  const questions = [["search", "pagination"], ["show", hits[0].session], ["cost"], ["commits"]];
  const ask = (): Promise<string[]> => Promise.all(questions.map((args) => subject.run(subject.cli(...args))));
  const before = await ask();
  rmSync(subject.path("projects"), { recursive: true });
  await sync(subject);
  assert.deepEqual(await ask(), before);
  return "search, show, cost and commits answer as before";
}

async function logFirstTurn(subject: Subject): Promise<void> {
  subject.talk(PROMPTS[0], NOON);
  await sync(subject);
  subject.talk(PROMPTS[1], NOON + HOUR);
}

function sync(subject: Subject): Promise<string> {
  return subject.run(subject.cli("sync", "--no-llm"));
}

function syncAfter(subject: Subject, before: string, after = ":"): ReturnType<Subject["start"]> {
  const script = `(PATH=/usr/bin:/bin; ${before}) || exit; "$@"; code=$?; PATH=/usr/bin:/bin; ${after}; exit $code`;
  return subject.start([...WITH_OWN_MOUNTS, "/bin/sh", "-c", script, "sh", ...subject.cli("sync", "--no-llm")]);
}
