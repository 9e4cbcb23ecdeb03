import { expect, test } from "vitest";
import { appendTurn } from "../../scripts/demo/transcript.ts";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { createRepository } from "../support/git.ts";
import { addClaude, injectionOf, readDay, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const DAY = "2026-03-02";

/** One session that begins in an ordinary project and moves into the other, within a slot and after it. */
async function setUp(setting) {
  const home = createHome();
  const claude = addClaude(home);
  const { path } = await createRepository(home, "checkout", "git@example.com:me/diary.git");
  setClock(home, "2026-03-03T08:00Z");
  await home.run(["config", "set", setting, "diary"]);
  const open = startSession(home, { id: "roaming" })
    .turn(`${DAY}T09:00Z`, "feed the quokka")
    .turn(`${DAY}T10:00Z`, "brush the quokka");
  const inside = { id: "roaming", cwd: path, branch: "main" };
  for (const time of ["10:05", "11:00"])
    appendTurn(
      open.path,
      inside,
      { prompt: "note the zanzibar trip", steps: [], reply: "Noted." },
      Date.parse(`${DAY}T${time}Z`),
    );
  startSession(home, { cwd: path })
    .turn(`${DAY}T12:00Z`, "more on zanzibar")
    .turn(`${DAY}T12:20Z`, "zanzibar again")
    .turn(`${DAY}T12:40Z`, "and zanzibar");
  startSession(home).turn(`${DAY}T13:00Z`, "walk the quokka");
  await home.run(["sync", "--backfill", "all"]);
  return { home, claude, path };
}

test("an excluded project is never recorded, wherever its session began", async () => {
  const { home, claude } = await setUp("excludedProjects");
  expect(findBytes(ourFolders(home), "zanzibar")).toEqual([]);
  expect(findBytes(ourFolders(home), "/checkout")).toEqual([]);
  expect(JSON.stringify(claude.calls())).not.toContain("zanzibar");
  expect(readDay(home, DAY)).toContain("Summary of brush the quokka");
});

test("a private project is summarised apart, and is seen only from inside", async () => {
  const { home, claude, path } = await setUp("privateProjects");
  expect(readDay(home, DAY)).toContain("Summary of more on zanzibar");
  expect(claude.calls().filter(({ material }) => /zanzibar/.test(material) && /quokka/.test(material))).toEqual([]);
  expect(readDay(home, DAY).match(/Daily Summary[\s\S]*?<!-- rollup/)[0]).not.toMatch(/zanzibar|checkout/);

  const commands = [
    ["search", "trip"],
    ["search", "--raw", "trip"],
    ["day", DAY],
    ["show", "roaming", "--full"],
    ["sessions"],
    ["standup", DAY],
    ["threads"],
    ["brief", "--all"],
    ["projects"],
    ["similar", "note the trip"],
  ];
  const run = (cwd) => Promise.all(commands.map((command) => home.run(command, { cwd })));
  for (const { stdout, stderr } of await run(home.root))
    expect(stdout + stderr).not.toMatch(/zanzibar|checkout|ccrecall:/);
  for (const { stdout } of await run(path)) expect(stdout).toMatch(/zanzibar|checkout/);

  const ask = (cwd) =>
    injectionOf(
      home,
      "user-prompt-submit",
      startSession(home, { cwd }).input({ prompt: "when did I note that trip?" }),
    );
  expect(await ask(home.root)).toContain("no such work");
  expect(await ask(path)).toContain("zanzibar");
});
