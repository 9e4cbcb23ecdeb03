import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { migrate, wrap } from "../../lib/archive/archive.ts";
import { passageId, rowId } from "../../lib/archive/ids.ts";
import { findPostings, readPostings } from "../../lib/archive/postings.ts";

const COMMON = ["a", "test", "tester", "tests", "tex", "빌드", "zz"];
const PASSAGES = 4000;

function createArchive() {
  const database = new DatabaseSync(":memory:");
  migrate(database);
  return wrap(database);
}

/** The ids span notes without a session, neighbours in one session and the highest sessions there can be. */
function idOf(number) {
  return passageId(rowId(Math.floor(number / 20) ** 3, 1 + (number % 20)), "reply", 1 + (number % 7));
}

/** Each word stands in about half of the passages, and `salt` decides in which. */
function termsOf(number, salt) {
  const bits = Math.imul(number + salt, 0x9e3779b1) >>> 20;
  return [...COMMON.filter((_, index) => bits & (1 << index)), `test${number % 97}`].join(" ");
}

const change = fc.record({
  kind: fc.constantFrom("write", "write", "remove", "merge"),
  from: fc.nat(PASSAGES),
  step: fc.integer({ min: 2, max: 60 }),
  salt: fc.nat(1000),
});

test("a common word's pages give the passages that SQLite finds, through removals, rewrites and unfinished merges", () => {
  const check = (pageSize, changes) => {
    const archive = createArchive();
    const command = (name, value) => archive.run(`INSERT INTO passages (passages, rank) VALUES ('${name}', ${value})`);
    command("pgsz", pageSize);
    command("usermerge", 2);
    const stored = new Map();
    const apply = ({ kind, from, step, salt }) => {
      if (kind === "merge") return command("merge", salt % 2 ? step : -step);
      for (let number = from; number < PASSAGES; number += step) {
        const id = BigInt(idOf(number));
        if (stored.has(id))
          archive.run("INSERT INTO passages (passages, rowid, terms) VALUES ('delete', ?, ?)", id, stored.get(id));
        stored.delete(id);
        if (kind === "remove") continue;
        stored.set(id, termsOf(number, salt));
        archive.run("INSERT INTO passages (rowid, terms) VALUES (?, ?)", id, stored.get(id));
      }
    };
    for (const each of [{ kind: "write", from: 0, step: 1, salt: 0 }, ...changes])
      archive.write(() => {
        apply(each);
        for (const terms of [...COMMON.map((term) => [term]), [["test1", "tex", "zz"]]])
          expect(readPostings(archive, terms).join()).toBe(findPostings(archive, terms).join());
      });
  };
  const changes = fc.array(change, { minLength: 8, maxLength: 12 });
  fc.assert(fc.property(fc.constantFrom(64, 500, 4050), changes, check), { numRuns: 2 });
});

test("a common word's passages are not read row by row", () => {
  const archive = createArchive();
  archive.write(() => {
    for (let number = 0; number < PASSAGES; number++)
      archive.run("INSERT INTO passages (rowid, terms) VALUES (?, 'test')", BigInt(idOf(number)));
  });
  let rows = 0;
  const json = (...query) => {
    const list = archive.json(...query);
    rows += list.length;
    return list;
  };
  expect(readPostings({ ...archive, json }, ["test"])).toHaveLength(PASSAGES);
  expect(rows).toBeLessThan(PASSAGES / 2);
});
