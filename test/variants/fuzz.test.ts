import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseQuery } from "../../lib/recall/query.ts";
import { SOURCES } from "../../lib/sources/sources.ts";
import { decodeField, encodeField, formatMarker, splitMarker } from "../../lib/timeline/marker.ts";
import { linesOf } from "../../lib/timeline/sections.ts";
import { listOwnLines, listThreadEntries, parseThreadFile } from "../../lib/timeline/thread-file.ts";

const RUNS = { seed: 1, numRuns: 1000 };
const textOf = (...pieces) =>
  fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 2 })), maxLength: 30 });

const countValues = (value) =>
  Object.values(typeof value === "object" ? (value ?? {}) : {}).reduce((sum, inner) => sum + countValues(inner), 1);

test("any thread file is written back exactly", () => {
  const text = textOf(
    "\n",
    "\r\n",
    "---\n",
    "## State",
    "## Entries",
    "- ",
    "  ",
    "```",
    "<!-- session:a slot:20260302T0900Z/15 -->",
  );
  const property = fc.property(text, (original) => {
    const file = parseThreadFile("a", original);
    expect(file.front + file.sections.flatMap(linesOf).join("\n")).toBe(original);
    expect(listThreadEntries(file).every(({ from, to }) => from < to)).toBe(true);
    expect(listOwnLines(file).every((line) => original.includes(line))).toBe(true);
  });
  fc.assert(property, RUNS);
});

test("a marker gives back any session's id", () => {
  const property = fc.property(textOf("-", "-->", "<!--", " ", "%", ";", ":", "\n").filter(Boolean), (id) => {
    const { marker } = splitMarker(`words ${formatMarker({ session: encodeField(id), h: "x" })}`);
    expect(decodeField(marker.session)).toBe(id);
  });
  fc.assert(property, RUNS);
});

test("any query is made of its own words", () => {
  const property = fc.property(textOf('"', " AND ", " OR ", " NOT ", "*", "(", "tax", "세금"), (query) => {
    for (const { text } of parseQuery(query).flatMap(({ queryTerms }) => queryTerms)) expect(query).toContain(text);
  });
  fc.assert(property, RUNS);
});

test.each(SOURCES)("$agent: any value in any field gives well-formed events or none", (source) => {
  const folder = join(import.meta.dirname, "../fixtures", source.agent === "claude" ? "claude-code" : source.agent);
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".jsonl"));
  const lines = files.sort().flatMap((name) => readFileSync(join(folder, name), "utf8").trim().split("\n"));
  const wrong = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }));
  const memory = {};
  const property = fc.property(fc.constantFrom(...lines), fc.noBias(fc.nat(999)), wrong, (line, place, value) => {
    let left = place % countValues(JSON.parse(line));
    const spoilt = JSON.stringify(JSON.parse(line, (_, each) => (left-- === 0 ? value : each)));
    const events = source.parseLine(
      Buffer.from(spoilt),
      { path: join(folder, "a/b/chats/s.jsonl"), session: "s" },
      memory,
    );
    for (const [key, field] of events.flatMap(Object.entries).filter(([, field]) => field !== undefined)) {
      if (/^(time|input|output|cache)/.test(key)) expect(Number.isInteger(field) && field >= 0, key).toBe(true);
      else if (/^(id|text|cwd|branch|model)$/.test(key)) expect(field, key).toBeTypeOf("string");
    }
  });
  fc.assert(property, { ...RUNS, numRuns: 4000 });
});
