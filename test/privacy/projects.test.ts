import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { appendTurn } from "../../scripts/demo/transcript.ts";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { createRepository } from "../support/git.ts";
import { addClaude, commit, injectionOf, readDay, setClock, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const DAY = "2026-03-02";
const setLists = (home, lists) => home.write("ccrecall/config.json", JSON.stringify(lists));
const print = async (home, args, cwd = home.root) => (await home.run(args, { cwd })).stdout;

test("when every session is excluded, sync does not say that there are none", async () => {
  const home = createHome();
  setLists(home, { excludedProjects: ["client"] });
  startSession(home, { cwd: join(home.root, "client") }).turn(`${DAY}T09:00Z`, "plan the platypus trip");
  expect(await print(home, ["sync", "--no-llm"])).toMatch(/^Found 1 transcript, but no work to log\. Excluded/);
});

test("an excluded project is never recorded, and a private one is summarised apart and seen only from inside", async () => {
  const home = createHome();
  const claude = addClaude(home);
  const { path } = await createRepository(home, "checkout", "git@example.com:me/diary.git");
  const client = await createRepository(home, "contract", "git@example.com:me/client.git");
  setClock(home, "2026-03-03T08:00Z");
  setLists(home, { privateProjects: ["diary"], excludedProjects: ["client"] });
  for (const [id, cwd, word] of [
    ["roaming", path, "zanzibar"],
    ["straying", client.path, "platypus"],
  ]) {
    // It begins in an ordinary project and moves into the other, within a slot and after it.
    const open = startSession(home, { id })
      .turn(`${DAY}T09:00Z`, "feed the quokka")
      .turn(`${DAY}T10:00Z`, `brush the ${id} quokka`);
    const turn = { prompt: `note the ${word} trip`, steps: [], reply: "Noted." };
    for (const time of ["10:05", "11:00"])
      appendTurn(open.path, { id, cwd, branch: "main" }, turn, Date.parse(`${DAY}T${time}Z`));
    startSession(home, { cwd })
      .turn(`${DAY}T12:00Z`, `more on ${word}`)
      .turn(`${DAY}T12:20Z`, `${word} again`)
      .turn(`${DAY}T12:40Z`, `and ${word}`);
  }
  startSession(home).turn(`${DAY}T13:00Z`, "walk the quokka");
  await print(home, ["sync", "--backfill", "all"]);

  for (const word of ["platypus", "/contract"]) expect(findBytes(ourFolders(home), word)).toEqual([]);
  expect(JSON.stringify(claude.calls())).not.toContain("platypus");
  expect(readDay(home, DAY)).toContain("Summary of brush the straying quokka");

  expect(readDay(home, DAY)).toContain("Summary of more on zanzibar");
  expect(claude.calls().filter(({ material }) => /zanzibar/.test(material) && /quokka/.test(material))).toEqual([]);
  expect(readDay(home, DAY).match(/Daily Summary[\s\S]*?<!-- rollup/)[0]).not.toMatch(/zanzibar|checkout/);

  const readPage = async (cwd) => readFileSync(await print(home, ["view", "--no-open"], cwd), "utf8");
  expect(await readPage(home.root)).not.toMatch(/zanzibar|checkout/);
  expect(await readPage(path)).toContain("more on zanzibar");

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
  expect(await ask(home.root)).toContain("Nothing matched closely");
  expect(await ask(path)).toContain("zanzibar");
});

test.each([
  [
    ["bluebird", "redwing"],
    ["Bluebird", "Redwing"],
  ],
  [
    ["/home/dev/clients", "~/clients"],
    ["/home/dev", "ccrecall home"],
  ],
])("the private projects %s are seen from inside alone when %s is forgotten @slow", async (privateProjects, texts) => {
  const home = createHome();
  const [cwd, other] = ["bluebird", "redwing"].map((name) => join(home.root, "clients", name));
  mkdirSync(cwd, { recursive: true });
  setLists(home, { privateProjects });
  startSession(home, { cwd }).turn(`${DAY}T09:00Z`, "plan the zanzibar trip");
  startSession(home, { cwd: other }).turn(`${DAY}T09:30Z`, "plan the next zanzibar trip");
  startSession(home, { cwd: "/home/dev/clients/bluebird" }).turn(`${DAY}T09:45Z`, "plan a third zanzibar trip");
  startSession(home).turn(`${DAY}T10:00Z`, "plan the quokka trip");
  for (const text of texts) await print(home, ["forget", "--match", text, "--yes"]);
  const found = await print(home, ["search", "trip"]);
  expect(found).toContain("quokka");
  expect(found).not.toContain("zanzibar");
  expect(await print(home, ["search", "trip"], cwd)).toContain("the zanzibar trip");
});

test("a listed folder inside a repository stands for the repository @slow", async () => {
  const home = createHome();
  const folders = [];
  for (const name of ["Shop", "Notes"]) folders.push(join((await createRepository(home, name)).path, "inner"));
  for (const folder of folders) mkdirSync(folder);
  setLists(home, { excludedProjects: [folders[0]], privateProjects: [folders[1]] });
  startSession(home, { cwd: folders[0] }).turn(`${DAY}T09:00Z`, "plan the platypus trip");
  startSession(home, { cwd: folders[1] }).turn(`${DAY}T10:00Z`, "plan the zanzibar trip");
  startSession(home).turn(`${DAY}T11:00Z`, "plan the quokka trip");
  await print(home, ["sync", "--no-llm"]);
  expect(findBytes(ourFolders(home), "platypus")).toEqual([]);
  expect(await print(home, ["search", "trip"], folders[1])).toContain("zanzibar");
  expect(await print(home, ["search", "trip"])).not.toContain("zanzibar");

  rmSync(join(home.root, "Notes"), { recursive: true });
  const found = await print(home, ["search", "trip"]);
  expect(found).toContain("quokka");
  expect(found).not.toContain("zanzibar");
});

test("what a session does in a listed project from outside is hidden too @slow", async () => {
  const home = createHome();
  const claude = addClaude(home);
  setClock(home, "2026-03-03T08:00Z");
  const client = await createRepository(home, "client");
  const diary = await createRepository(home, "checkout", "git@example.com:me/diary.git");
  const open = await createRepository(home, "open");
  setLists(home, { excludedProjects: ["client"], privateProjects: ["me/diary"] });
  startSession(home, { cwd: open.path })
    .turn(`${DAY}T09:00Z`, "tidy up everywhere", "Done.", [
      { ...commit("1a2b3c4", "Add platypus"), run: `cd "${client.path}" && git commit -am "Add platypus"` },
      { ...commit("2a2b3c4", "Add zanzibar"), run: "git -C ../checkout commit -F message" },
      { run: "head ~/client/prices.txt 2>/dev/stdout", output: "platypus: 12" },
      { edit: "../checkout/gone/zanzibar.md" },
    ])
    .turn(`${DAY}T12:00Z`, "feed the quokka", "Fed.", [commit("3a2b3c4", "Add quokka")]);
  await print(home, ["sync", "--backfill", "all"]);

  expect(findBytes(ourFolders(home), "platypus")).toEqual([]);
  expect(claude.calls().filter(({ material }) => /zanzibar/.test(material) && /quokka/.test(material))).toEqual([]);
  for (const command of [
    ["search", "--raw", "add"],
    ["commits", "--since", "2026"],
    ["day", DAY],
  ]) {
    const outside = await print(home, command, open.path);
    expect(outside).toContain("quokka");
    expect(outside).not.toContain("zanzibar");
    expect(await print(home, command, diary.path)).toContain("zanzibar");
  }
  expect(await print(home, ["search", "zanzibar.md"], open.path)).not.toContain("gone/");
  expect(await print(home, ["search", "zanzibar.md"], diary.path)).toContain("gone/");
});

test("the kept summary of a session is withheld while a part of it is hidden @slow", async () => {
  const home = createHome();
  addClaude(home).answer({ summary: "Planned zanzibar." });
  const { path } = startSession(home, { id: "roaming" }).turn(`${DAY}T09:00Z`, "feed the quokka");
  const inside = { id: "roaming", cwd: "/home/dev/bluebird", branch: "main" };
  appendTurn(path, inside, { prompt: "plan zanzibar", steps: [], reply: "Planned." }, Date.parse(`${DAY}T11:00Z`));
  await print(home, ["sync", "--no-llm"]);
  const show = ["show", "roaming", "--summary"];
  expect(await print(home, show)).toContain("Planned zanzibar.");

  setLists(home, { excludedProjects: ["bluebird"] });
  const { exitCode, stdout, stderr } = await home.attempt(show);
  expect(exitCode).toBe(1);
  expect(stdout).toBe("");
  expect(stderr).toContain("excluded or private project");

  setLists(home, {});
  expect(await print(home, show)).toContain("Planned zanzibar.");
});

test("an edit below a private folder stays with its project, and no forget sets the project free @slow", async () => {
  const home = createHome();
  const cwd = join(home.root, "clients/acme");
  mkdirSync(cwd, { recursive: true });
  setLists(home, { privateProjects: ["~/clients", "work/bluebird"] });
  startSession(home, { cwd }).turn(`${DAY}T09:00Z`, "write it down", "Done.", [{ edit: "notes/zanzibar.md" }]);
  startSession(home, { cwd: "/home/dev/work/bluebird" }).turn(`${DAY}T10:00Z`, "plan zanzibar.md for the wallaby");
  const refused = await home.attempt(["forget", "--match", "dev/work", "--yes"]);
  expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Add "bluebird" to privateProjects') });
  expect(await print(home, ["search", "zanzibar.md"], cwd)).toContain("notes/");
  expect(await print(home, ["search", "zanzibar.md"])).not.toMatch(/notes\/|wallaby/);
});
