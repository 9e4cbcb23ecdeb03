import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { migrate, wrap } from "../../lib/archive/archive.ts";
import { passageId, rowId } from "../../lib/archive/ids.ts";
import { compactIndex } from "../../lib/archive/passages.ts";
import { findPostings, readPostings } from "../../lib/archive/postings.ts";
import { createHome } from "../support/home.ts";

const COMMON = ["a", "test", "tester", "tests", "tex", "빌드", "zz"];
const PASSAGES = 3000;

function open(path) {
  const database = new DatabaseSync(path);
  onTestFinished(() => database.close());
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF");
  migrate(database);
  return wrap(database);
}

/** Returns a function that rewrites every `step`th passage as a new segment, or without a `salt` removes it. */
function createWriter(archive) {
  const stored = new Map();
  const change = (number, salt) => {
    // The ids span notes without a session, neighbours in one session, and sessions that are millions apart.
    const id = passageId(rowId(Math.floor(number / 20) ** 3, 1 + (number % 20)), "reply", 1 + (number % 7));
    if (stored.has(id))
      archive.run("INSERT INTO passages (passages, rowid, terms) VALUES ('delete', ?, ?)", id, stored.get(id));
    stored.delete(id);
    if (!salt) return;
    // Each word stands in about half of the passages.
    const bits = Math.imul(number + salt, 0x9e3779b1) >>> 20;
    stored.set(id, [...COMMON.filter((_, index) => bits & (1 << index)), `test${number % 97}`].join(" "));
    archive.run("INSERT INTO passages (rowid, terms) VALUES (?, ?)", id, stored.get(id));
  };
  return (step, salt) =>
    archive.write(() => {
      for (let number = 0; number < PASSAGES; number += step) change(number, salt);
    });
}

test.each([64, 4050])("pages of %i bytes give what a query finds, through removals and half-done merges", (size) => {
  const archive = open(":memory:");
  const command = (name, value) => archive.run(`INSERT INTO passages (passages, rank) VALUES ('${name}', ${value})`);
  const write = createWriter(archive);
  command("pgsz", size);
  const merge = () => command("merge", -Math.ceil(6000 / size));
  const steps = [
    () => write(1, 1),
    () => write(7),
    () => write(3, 50),
    merge,
    () => write(11),
    merge,
    () => write(2, 900),
    merge,
    merge,
  ];
  for (const step of steps) {
    step();
    for (const terms of [...COMMON.map((term) => [term]), [["test1", "tex", "zz"]]])
      expect(readPostings(archive, terms).join()).toBe(findPostings(archive, terms).join());
  }
});

test("a common word is read page by page, and a writer that merges the pages meanwhile does not disturb it", () => {
  const path = join(createHome().root, "archive.db");
  const [writer, reader] = [open(path), open(path)];
  const write = createWriter(writer);
  write(1, 1);
  write(5, 2);
  const expected = findPostings(reader, [["test"]]);
  let reads = 0;
  const value = (...query) => {
    if (++reads === 2) compactIndex(writer);
    return reader.value(...query);
  };
  expect([...readPostings({ ...reader, value }, ["test"])]).toEqual(expected);
  expect(reads).toBeGreaterThan(2);
  expect(reads).toBeLessThan(20);
});
