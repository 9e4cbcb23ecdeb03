import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openForWriting } from "../../lib/archive/open-for-writing.ts";
import { findWork, keepUnplaced } from "../../lib/archive/threads.ts";
import { HOUR, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const START = Date.UTC(2026, 0, 1);
const FIRST_SESSION = "aaaaaaaa-1111-4111-8111-111111111111";
const STEPS = [{ edit: "src/cart.ts" }, { run: "npm test", output: "1 failed", fails: true }];
const COMMANDS = [
  ["sync", "--no-llm"],
  ["view", "--no-open"],
  ["cost", "--by", "pr", "--since", "2026-01-01T01:00"],
  ["show", FIRST_SESSION, "--html"],
  ["report", "--since", "2026-01-01"],
  ["export", "exported"],
  ["forget", "--session", FIRST_SESSION, "--yes"],
];

const SHAPES = {
  "one long session": (home, size) => {
    for (let turn = 0; turn < size; turn++) {
      const session = startSession(home, {
        id: FIRST_SESSION,
        branch: turn % 4 < 2 ? "main" : `fix/cart-${turn >> 2}`,
      });
      session.turn(START + turn * HOUR, `mend part ${turn} of the cart`, "Mended.", STEPS);
    }
  },
  "many sessions that are alike": (home, size) => {
    for (let index = 0; index < size; index++)
      startSession(home, index === 0 ? { id: FIRST_SESSION } : {})
        .turn(START + index * 6 * HOUR, "mend the cart", "Mended.", STEPS)
        .turn(START + (index * 6 + 1) * HOUR, "and test it", "Tested.", STEPS);
  },
};

/** How often each function and block of the product ran in each command, as V8's coverage counts it. */
async function countSteps(addHistory, size) {
  const home = createHome();
  addHistory(home, size);
  const counts = new Map();
  for (const args of COMMANDS) {
    const folder = join(home.root, `coverage of ${args[0]}`);
    await home.exec(process.execPath, [join(home.dist, "js/ccrecall.cjs"), ...args], {
      env: { NODE_V8_COVERAGE: folder },
    });
    const scripts = readdirSync(folder).flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")).result);
    for (const { url, functions } of scripts.filter(({ url }) => url.startsWith("file:")))
      for (const { startOffset, count } of functions.flatMap(({ ranges }) => ranges)) {
        const place = `${args[0]}: ${url.split("/").at(-1)} at ${startOffset}`;
        counts.set(place, (counts.get(place) ?? 0) + count);
      }
  }
  return counts;
}

test.each(Object.keys(SHAPES))("no loop grows with the square of %s @slow", async (shape) => {
  const [small, large] = await Promise.all([300, 1200].map((size) => countSteps(SHAPES[shape], size)));
  // Four times the history makes a quadratic loop run sixteen times as often.
  const quadratic = [...large].filter(([place, count]) => count > 50_000 && count > 10 * (small.get(place) ?? count));
  expect(large.size).toBeGreaterThan(1000);
  expect(quadratic).toEqual([]);
});

test("an entry is found without reading the other entries of its session", () => {
  const archive = openForWriting(createHome().path("ccrecall/archive.db"));
  const plans = [];
  const explain = (sql) => {
    plans.push(JSON.stringify(archive.all(`EXPLAIN QUERY PLAN ${sql}`)));
    return [];
  };
  const explaining = { ...archive, map: explain, json: explain };
  findWork(explaining, []);
  keepUnplaced(explaining, []);
  archive.close();
  expect(plans).toEqual(Array(2).fill(expect.stringContaining("notes_by_start (<expr>=? AND from=?")));
});
