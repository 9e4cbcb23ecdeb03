import { randomUUID } from "node:crypto";
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { DatabaseSync } from "@photostructure/sqlite";
import { beforeAll, describe, expect, test } from "vitest";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { addClaude, readDay, runHookAlone, setClock, startSession } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";
import { asScript } from "../support/script.ts";

const ARCHIVE = "ccrecall/archive.db";
const PAGE = 16384;
const DAY = "2026-03-02";

const listBackups = (home) => readdirSync(home.path("ccrecall/backups")).filter((name) => name.endsWith(".gz"));
const readBackup = (home, name) => gunzipSync(readFileSync(home.path(`ccrecall/backups/${name}`)));
const listSetAside = (home) => readdirSync(home.path("ccrecall")).filter((name) => /damaged-\d+$/.test(name));
const zeroPage = (home, page) =>
  home.write(ARCHIVE, readFileSync(home.path(ARCHIVE)).fill(0, (page - 1) * PAGE, page * PAGE));

/** On a copy, since a closed connection holds on to its file until it is garbage-collected. */
function query(home, sql) {
  const copy = home.path(`${randomUUID()}.db`);
  cpSync(home.path(ARCHIVE), copy);
  const database = new DatabaseSync(copy);
  try {
    return database.prepare(sql).all();
  } finally {
    database.close();
  }
}

const rootOf = (home, name) => query(home, `SELECT rootpage FROM sqlite_schema WHERE name = '${name}'`)[0].rootpage;

const describeContents = (home) => ({
  events: query(home, "SELECT key, time, text, output FROM events ORDER BY key"),
  spend: query(home, "SELECT time, model, requests, input, output FROM spend ORDER BY time"),
  slots: query(home, `SELECT "from", events, state FROM slots ORDER BY "from"`),
  index: query(home, "SELECT count(*) FROM passages WHERE passages MATCH 'quokka'"),
  day: readDay(home, DAY),
});

/** Twelve sessions whose transcripts have expired, and one that is still there and has gone on since the backup. */
async function fillHome(home, command = ["daily"]) {
  const claude = addClaude(home);
  setClock(home, `${DAY}T20:00Z`);
  const expired = Array.from({ length: 12 }, (_, hour) =>
    startSession(home).turn(
      Date.parse(`${DAY}T08:00Z`) + hour * 1_800_000,
      `feed quokka ${hour}`,
      "Fed. ".repeat(1000),
    ),
  );
  const live = startSession(home).turn(`${DAY}T17:00Z`, "walk the numbat");
  await home.run(command);
  live.turn(`${DAY}T18:00Z`, "brush the wombat");
  await home.run(["sync", ...command.slice(1)]);
  for (const { path } of expired) rmSync(path);
  return { claude, expired, live };
}

describe("with a backup", () => {
  const home = createSharedHome();
  let claude;
  let sound;
  let contents;
  beforeAll(async () => {
    ({ claude } = await fillHome(home));
    [contents, sound] = [describeContents(home), readFileSync(home.path(ARCHIVE))];
  });

  const expectRestored = async (damage) => {
    const calls = claude.calls().length;
    home.write(ARCHIVE, sound);
    damage();
    await home.run(["daily"]);
    expect(describeContents(home)).toEqual(contents);
    expect(query(home, "PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
    expect(claude.calls()).toHaveLength(calls);
  };

  test.each(["events", "sessions", "places", "projects", "requests", "slots", "passages_data", "passages_config"])(
    "nothing is lost with the first page of %s @slow",
    (table) => expectRestored(() => zeroPage(home, rootOf(home, table))),
  );

  test.each([
    ["its header is gone", () => zeroPage(home, 1)],
    ["it is cut short", () => truncateSync(home.path(ARCHIVE), sound.length - 3.5 * PAGE)],
    ["it is overwritten", () => home.write(ARCHIVE, Buffer.from(sound).fill(7, PAGE))],
    ["it is emptied", () => truncateSync(home.path(ARCHIVE))],
    ["it is deleted", () => rmSync(home.path(ARCHIVE))],
  ])("nothing is lost when %s", (_, damage) => expectRestored(damage));
});

test("with no backup, a bad index costs nothing and bad pages of events cost only their own @slow", async () => {
  const home = createHome();
  await fillHome(home, ["sync", "--no-llm"]);
  const before = describeContents(home);
  zeroPage(home, rootOf(home, "passages_data"));
  const damaged = readFileSync(home.path(ARCHIVE));
  expect(await home.attempt(["search", "quokka"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/damaged.*ccrecall sync/),
  });
  expect((await home.run(["sync", "--no-llm"])).stderr).toContain("It is kept as");
  expect(describeContents(home)).toEqual(before);
  expect(readFileSync(home.path(`ccrecall/${listSetAside(home)[0]}`)).equals(damaged)).toBe(true);

  const leaves = query(home, "SELECT pageno, ncell FROM dbstat WHERE name = 'events' AND pagetype = 'leaf'");
  const bad = [leaves[0], leaves[2]];
  for (const { pageno } of bad) zeroPage(home, pageno);
  await home.run(["daily"]);
  const lost = before.events.length - describeContents(home).events.length;
  expect(lost).toBeGreaterThan(0);
  expect(lost).toBeLessThanOrEqual(bad[0].ncell + bad[1].ncell + 1);

  // The second file holds the only copy of what was lost, so `forget` names it and leaves it.
  const [, lossy] = listSetAside(home);
  expect((await home.run(["forget", "--match", "numbat", "--yes"])).stdout).toContain(lossy);
  expect(listSetAside(home)).toEqual([lossy]);
});

test.each(["archive.db.damaged-salvaging", "archive.db"])(
  "a kill once a file is renamed to %s loses nothing @slow",
  async (name) => {
    const home = createHome();
    await fillHome(home, ["sync", "--no-llm"]);
    const before = describeContents(home);
    zeroPage(home, rootOf(home, "passages_data"));
    const killAfterRename = (ending) => {
      const fs = require("node:fs");
      const { renameSync } = fs;
      fs.renameSync = (from, to) => {
        renameSync(from, to);
        if (to.endsWith(ending)) process.kill(process.pid, "SIGKILL");
      };
    };
    home.write("killer.cjs", asScript(killAfterRename, name));
    const env = { NODE_OPTIONS: `${home.env.NODE_OPTIONS} --require "${home.path("killer.cjs")}"` };
    expect((await home.attempt(["daily"], { env })).signal).toBe("SIGKILL");
    await home.run(["sync", "--no-llm"]);
    expect(describeContents(home)).toEqual(before);
  },
);

test("three daily backups are kept, and a bad one is passed over @slow", async () => {
  const home = createHome();
  await fillHome(home);
  for (const day of [3, 4, 4, 5]) {
    setClock(home, `2026-03-0${day}T12:00Z`);
    await home.run(["daily"]);
  }
  expect(listBackups(home).map((name) => name.slice(8, 18))).toEqual(["2026-03-03", "2026-03-04", "2026-03-05"]);
  const { events } = describeContents(home);
  truncateSync(home.path(`ccrecall/backups/${listBackups(home)[2]}`), 2000);
  rmSync(home.path(ARCHIVE));
  expect((await home.run(["sync"])).stderr).toContain("archive-2026-03-04");
  expect(describeContents(home).events).toEqual(events);
});

test("forget leaves one fresh backup, and an old one that is put back brings nothing back @slow", async () => {
  const home = createHome();
  const { expired } = await fillHome(home);
  zeroPage(home, rootOf(home, "words"));
  await home.run(["daily"]);
  expect(listSetAside(home)).toHaveLength(1);
  cpSync(home.path("ccrecall/backups"), home.path("saved"), { recursive: true });
  await home.run(["forget", "--match", "numbat", "--yes"]);
  await home.run(["forget", "--session", expired[3].id, "--yes"]);
  const holds = (bytes) => ["numbat", "quokka 3", "quokka 4"].map((text) => bytes.includes(text));
  expect(listBackups(home).map((name) => holds(readBackup(home, name)))).toEqual([[false, false, true]]);
  expect(listSetAside(home)).toEqual([]);

  for (const name of [ARCHIVE, "ccrecall/backups"]) rmSync(home.path(name), { recursive: true });
  cpSync(home.path("saved"), home.path("ccrecall/backups"), { recursive: true });
  await home.run(["sync", "--no-llm"]);
  expect(holds(readFileSync(home.path(ARCHIVE)))).toEqual([false, false, true]);
});

test("a large archive gets its fresh backup after forget has returned @slow", async () => {
  const home = createHome();
  const { expired } = await fillHome(home);
  const [old] = listBackups(home);
  const archive = new DatabaseSync(home.path(ARCHIVE));
  archive.exec("INSERT INTO imports VALUES (1, hex(zeroblob(6000000))); PRAGMA wal_checkpoint(TRUNCATE)");
  archive.close();
  await home.run(["forget", "--session", expired[3].id, "--yes"]);
  expect(listBackups(home)).not.toContain(old);
  await expect.poll(() => listBackups(home), { timeout: 30_000 }).toHaveLength(1);
  const backup = readBackup(home, listBackups(home)[0]);
  expect(["quokka 3", "quokka 4"].map((text) => backup.includes(text))).toEqual([false, true]);
});

test("forgetting a session takes only its own words out of the index, and those of its former titles @slow", async () => {
  const home = createHome();
  startSession(home, { id: "kept" }).turn(`${DAY}T09:00Z`, "feed the quokka a kumquat");
  const secret = startSession(home, { id: "secret" });
  secret.turn(`${DAY}T10:00Z`, "feed the numbat some kumquats");
  for (const customTitle of ["Zanzibar", "Timbuktu"]) {
    appendFileSync(secret.path, `${JSON.stringify({ type: "custom-title", customTitle, sessionId: "secret" })}\n`);
    await home.run(["sync", "--no-llm"]);
  }
  const listWords = () => query(home, "SELECT word FROM words").map(({ word }) => word);
  const gone = ["numbat", "kumquats", "zanzibar", "timbuktu"];
  expect(listWords()).toEqual(expect.arrayContaining(gone));
  // No text has this word, so it would not outlast a pass over the whole history.
  const archive = new DatabaseSync(home.path(ARCHIVE));
  archive.exec("INSERT INTO words VALUES ('untouched'); PRAGMA wal_checkpoint(TRUNCATE)");
  archive.close();

  await home.run(["forget", "--session", "secret", "--yes"]);
  expect(gone.flatMap((word) => findBytes(ourFolders(home), word))).toEqual([]);
  expect(listWords()).toEqual(expect.arrayContaining(["feed", "quokka", "kumquat", "untouched"]));
  expect((await home.run(["search", "kumquat"])).stdout).toContain("quokka");
});

test("a backup from before `forget --before` brings nothing back @slow", async () => {
  const home = createHome();
  await fillHome(home);
  cpSync(home.path("ccrecall/backups"), home.path("saved"), { recursive: true });
  setClock(home, "2026-03-04T12:00Z");
  await home.run(["forget", "--before", "2026-03-03", "--yes"]);
  for (const name of [ARCHIVE, "ccrecall/backups"]) rmSync(home.path(name), { recursive: true });
  cpSync(home.path("saved"), home.path("ccrecall/backups"), { recursive: true });
  await home.run(["sync", "--no-llm"]);
  expect(query(home, "SELECT key FROM events UNION ALL SELECT key FROM requests")).toEqual([]);
});

test("expired text leaves the backups, and one is left @slow", async () => {
  const home = createHome();
  await fillHome(home);
  await home.run(["config", "set", "retentionDays", "30"]);
  setClock(home, "2026-05-02T12:00Z");
  await home.run(["daily"]);
  expect(listBackups(home).map((name) => readBackup(home, name).includes("Fed. ".repeat(400)))).toEqual([false]);
});

test("a lost archive is reported at the next session start, and so is its restoring, once @slow", async () => {
  const home = createHome();
  const { live } = await fillHome(home);
  const start = async () =>
    (await runHookAlone(home, "session-start", live.input({ source: "startup" })))?.systemMessage;
  rmSync(home.path(ARCHIVE));
  expect(await start()).toContain("the archive is missing");
  expect(await home.attempt(["search", "quokka"])).toMatchObject({ exitCode: 1 });
  await Promise.all([home.run(["sync"]), home.run(["sync"]), home.run(["daily"])]);
  expect(await start()).toMatch(/was missing, and is restored from the backup/);
  expect(await start()).toBeUndefined();
});
