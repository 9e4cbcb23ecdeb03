import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { createRepository } from "../support/git.ts";
import { startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const TIME = "2026-03-02T09:00Z";
const print = async (home, args, cwd = home.root) => (await home.run(args, { cwd })).stdout;
const sync = (home) => print(home, ["sync", "--no-llm"]);
const work = (home, cwd, word, branch) => startSession(home, { cwd, branch }).turn(TIME, `plan the ${word} trip`);

test("an item finds its project however it is typed, before and after that is recorded @slow", async () => {
  const home = createHome();
  const { path } = await createRepository(home, "data/clients/cafe\u0301", "ssh://git@git.bigco.com:22/bigco/shop.git");
  symlinkSync("data/clients", join(home.root, "clients"));
  mkdirSync(join(home.root, "links"));
  symlinkSync(path, join(home.root, "links/one"));
  work(home, path, "platypus");
  work(home, "/home/dev/open", "quokka");
  const spellings = [
    [
      "~/clients",
      "~/clients/*",
      "$HOME/*/clients",
      "~/links",
      "./data/clients",
      "clients",
      "data/clients",
      "CAF\u00c9",
    ],
    ["caf*", "~/clients/caf\u00e9", "git@git.bigco.com:bigco/shop.git", "ssh://git@git.bigco.com:22/bigco/shop"],
    ["https://git.bigco.com/bigco/", "bigco/*", "git.bigco.com"],
  ].flat();
  const set = async (list) => (await print(home, ["config", "set", list, ...spellings])).split("\n").slice(1);
  const expectAllToMatch = (lines, name) => {
    // `clients` alone is a name, and also the folder here.
    expect(lines.filter((line) => !line.endsWith(`${name}.`) || line.includes("open"))).toEqual([
      "clients matches no project so far.",
    ]);
    expect(lines.length).toBeGreaterThanOrEqual(spellings.length);
  };
  expectAllToMatch(await set("excludedProjects"), "cafe\u0301");
  await print(home, ["config", "unset", "excludedProjects"]);
  await sync(home);
  expectAllToMatch(await set("privateProjects"), "cafe\u0301");
  expect(await print(home, ["search", "trip"])).not.toContain("platypus");
  expect(await print(home, ["search", "trip"], path)).toContain("platypus");
});

test.each([
  ["excludedProjects", "before"],
  ["privateProjects", "before"],
  ["privateProjects", "after"],
])("%s covers submodules and removed worktrees, when set %s the sync @slow", async (list, when) => {
  const home = createHome();
  const acme = await createRepository(home, "acme", "git@example.com:bigco/shop.git");
  const library = await createRepository(home, "library");
  // `git submodule` is a shell script, which needs the system's tools.
  await acme.run(["-c", "protocol.file.allow=always", "submodule", "add", library.path, "vendor"], {
    PATH: "/usr/bin:/bin",
  });
  await acme.git("branch", "fix-login");
  work(home, join(acme.path, "vendor"), "platypus submodule");
  work(home, join(home.root, "acme-hotfix/src"), "platypus namesake");
  if (when === "before") work(home, join(home.root, "elsewhere"), "platypus branch", "fix-login");
  else work(home, acme.path, "platypus");
  work(home, join(home.root, "acmeology"), "quokka");
  if (when === "after") await sync(home);
  await print(home, ["config", "set", list, "example.com/bigco"]);
  await sync(home);
  const found = await print(home, ["search", "trip"]);
  expect(found).toContain("quokka");
  expect(found).not.toContain("platypus");
  expect(findBytes(ourFolders(home), "platypus").length > 0).toBe(list === "privateProjects");
});

test("doctor reports an item that matches nothing and a misspelt key, but not a project that was kept out @slow", async () => {
  const home = createHome();
  work(home, "/home/dev/client", "platypus");
  const examine = async (settings) => {
    home.write("ccrecall/config.json", JSON.stringify(settings));
    await sync(home);
    return (await home.attempt(["doctor"])).stdout;
  };
  expect(await examine({ excludedProjects: ["client", "cleint"] })).toMatch(/no project matches cleint$/m);
  expect(await examine({ excludeProjects: ["client"] })).toContain(
    '"excludeProjects" (the nearest is excludedProjects)',
  );
});

test("sessions wait unread while git cannot say whose they are @slow", async () => {
  const home = createHome();
  work(home, (await createRepository(home, "contract", "git@example.com:bigco/shop.git")).path, "platypus");
  work(home, (await createRepository(home, "open")).path, "quokka").turn(TIME, "fix it", "Fixed.", [
    { edit: ".git/config" },
  ]);
  await print(home, ["config", "set", "excludedProjects", "bigco/shop"]);
  renameSync(join(home.bin, "git"), join(home.bin, "away"));
  home.program("git", "process.exit(128)");
  expect((await home.attempt(["sync", "--no-llm"])).stderr).toContain("git fails in");
  expect(findBytes([home.path("ccrecall")], "plan the")).toEqual([]);

  rmSync(join(home.bin, "git"));
  renameSync(join(home.bin, "away"), join(home.bin, "git"));
  await sync(home);
  expect(await print(home, ["search", "trip"])).toContain("quokka");
  expect(findBytes(ourFolders(home), "platypus")).toEqual([]);
});

test("a session under CCRECALL_OFF is told nothing, and no later sync records it or its subagents @slow", async () => {
  const home = createHome();
  work(home, undefined, "quokka");
  await sync(home);
  const env = { CCRECALL_OFF: "1" };
  const session = work(home, undefined, "platypus");
  const agent = join(session.path.replace(/\.jsonl$/, ""), "subagents");
  mkdirSync(agent, { recursive: true });
  renameSync(work(home, undefined, "platypus helper").path, join(agent, "agent-a1.jsonl"));
  const input = session.input({ prompt: "when did I plan the quokka trip last time?" });
  expect((await home.hook("user-prompt-submit", input, { env })).stdout).toBe("");
  const refused = await home.attempt(["search", "trip"], { env: { ...env, CLAUDE_CODE_SESSION_ID: session.id } });
  expect(refused).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining("CCRECALL_OFF") });

  session.turn("2026-03-02T10:00Z", "resume the platypus trip");
  await sync(home);
  expect(findBytes(ourFolders(home), "platypus")).toEqual([]);
});

test("a repository of dotfiles stages nothing of our folder, also of one that an earlier version made", async () => {
  const home = createHome();
  const { git } = await createRepository(home, ".claude");
  await print(home, ["config", "set", "summaryLanguage", "Korean"]);
  expect(await git("add", "-A", "--dry-run")).toBe("");
  rmSync(home.path("ccrecall/.gitignore"));
  work(home, undefined, "quokka");
  await sync(home);
  expect(await git("add", "-A", "--dry-run")).not.toContain("ccrecall/");
});
