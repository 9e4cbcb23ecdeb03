import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findBytes, ourFolders } from "../support/bytes.ts";
import { startSession } from "../support/history.ts";
import { createWindowsHome } from "./wine.ts";

const TIME = "2026-03-02T10:00Z";

function work(home, name, word, steps = []) {
  mkdirSync(join(home.root, name), { recursive: true });
  const cwd = home.toWindows(join(home.root, name));
  return startSession(home, { cwd }).turn(TIME, `plan the ${word} trip`, "Done.", steps);
}

test("the privacy lists hold however a folder is spelled", async () => {
  const home = createWindowsHome();
  const inGitBash = `/c${home.env.HOMEPATH.replaceAll("\\", "/")}`;
  for (const name of ["Clients/shop", "legal", "tax/2026"]) work(home, name, "platypus");
  const diary = work(home, "diary", "wombat");
  work(home, "open", "quokka", [{ run: "node $env:USERPROFILE\\legal\\run.js", output: "platypus" }]);
  const excludedProjects = ["~\\CLIENTS\\*", `${inGitBash}/legal`, "%USERPROFILE%\\t?x"];
  home.write("ccrecall/config.json", JSON.stringify({ excludedProjects }));
  await home.run(["config", "set", "privateProjects", ".\\diary"]);
  await home.run(["sync", "--no-llm"]);
  expect(findBytes(ourFolders(home), "platypus")).toEqual([]);
  const { stdout } = await home.run(["search", "trip"]);
  expect(stdout).toContain("quokka");
  expect(stdout).not.toContain("wombat");
  expect((await home.run(["search", "trip"], { cwd: diary.cwd.toLowerCase() })).stdout).toContain("wombat");
});

test("a file is found in any case, and its session can be resumed from PowerShell", async () => {
  const home = createWindowsHome();
  const { id, cwd } = work(home, "R&D $x [1]", "quokka", [{ edit: "lib\\Tax.ts" }]);
  await home.run(["sync", "--no-llm"]);
  const { sessions } = await home.json(["file", ".\\LIB\\tax.ts"], { cwd });
  const folder = cwd.replaceAll("\\", "/").replace("$", "`$");
  expect(sessions).toMatchObject([{ project: "R&D $x [1]", paths: ["lib/Tax.ts"] }]);
  expect((await home.run(["search", "quokka"])).stdout).toContain(`cd -LiteralPath "${folder}"; claude --resume ${id}`);
});

test("without git, the sessions of a repository wait unread, as they do on Linux", async () => {
  const home = createWindowsHome();
  work(home, "shop", "platypus");
  home.write("../shop/.git/HEAD", "ref: refs/heads/main\n");
  const { stdout, stderr } = await home.attempt(["sync", "--no-llm"]);
  expect(stdout + stderr).toMatch(/git fails in C:\/users\/Zoë .*\/shop,/);
  expect(findBytes([home.path("ccrecall")], "platypus")).toEqual([]);
});

test("a worktree belongs to its clone, and goes with it onto a list", async () => {
  const home = createWindowsHome();
  const clone = home.toWindows(join(home.root, "shop")).replaceAll("\\", "/");
  home.write("../shop/.git/worktrees/fix/HEAD", "ref: refs/heads/fix\n");
  home.write("../fix/.git", `gitdir: ${clone}/.git/worktrees/fix\n`);
  work(home, "shop/src", "quokka", [{ edit: "cart.ts" }]);
  work(home, "fix", "wombat");
  // There is no Windows git here, so these are its answers to `rev-parse`, by the name of the folder.
  const answers = { src: "../\n../.git\n", shop: "\n.git\n", fix: `\n${clone}/.git\n` };
  writeFileSync(join(home.bin, "git.exe"), "");
  writeFileSync(
    join(home.root, "git.cjs"),
    `require("node:child_process").spawnSync = (_, args, { cwd }) => {
      const stdout = args.includes("--git-common-dir") && ${JSON.stringify(answers)}[require("node:path").basename(cwd)];
      return { status: stdout ? 0 : 1, stdout };
    };`,
  );
  const env = { NODE_OPTIONS: "--require ./git.cjs" };
  await home.run(["sync", "--no-llm"], { env });
  expect((await home.json(["projects"])).projects).toMatchObject([{ project: "shop", paths: [clone], sessions: 2 }]);
  expect((await home.json(["file", "cart.ts"])).sessions).toMatchObject([{ paths: ["src/cart.ts"] }]);
  home.write("ccrecall/config.json", JSON.stringify({ excludedProjects: ["~\\FIX"] }));
  expect((await home.json(["projects"])).projects).toEqual([]);
});
