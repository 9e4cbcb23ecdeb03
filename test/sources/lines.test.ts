import { appendFileSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { MAX_LINE_BYTES, readLines } from "../../lib/sources/lines.ts";
import { createHome } from "../support/home.ts";

const read = (path, offset = 0) => Array.from(readLines(path, offset), ({ line, end }) => [line.toString(), end]);

function createFile(content) {
  const home = createHome();
  home.write("a.jsonl", content);
  return home.path("a.jsonl");
}

test("a half-written line waits until it is whole", () => {
  const path = createFile('{"a":"é"}\n{"b":');
  expect(read(path)).toEqual([['{"a":"é"}', 11]]);
  appendFileSync(path, "1}");
  expect(read(path, 11)).toEqual([['{"b":1}', 18]]);
  appendFileSync(path, "\n{}\n");
  expect(read(path, 18)).toEqual([
    ["", 19],
    ["{}", 22],
  ]);
});

test("lines of any length come whole, from any line on", () => {
  const lines = [262_143, 0, 262_144, 5, 900_000, 70_000].map((length, index) => String(index).repeat(length));
  const path = createFile(`${lines.join("\n")}\n`);
  const all = read(path);
  expect(all.map(([line]) => line)).toEqual(lines);
  expect(read(path, all[2][1])).toEqual(all.slice(3));
});

test("an overlong line is passed over", () => {
  const path = createFile("");
  truncateSync(path, MAX_LINE_BYTES + 1);
  appendFileSync(path, "\n{}\n");
  expect(read(path)).toEqual([
    ["", MAX_LINE_BYTES + 2],
    ["{}", MAX_LINE_BYTES + 5],
  ]);
});
