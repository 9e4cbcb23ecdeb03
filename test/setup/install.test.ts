import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import matter from "gray-matter";
import { expect, test } from "vitest";
import { copyProduct, createLightHome } from "./light-product.ts";

const configOf = (home) => JSON.parse(home.read("ccrecall/config.json"));
const installFrom = (home, product) => home.exec(join(product, "bin/ccrecall"), ["install"]);
const DAY = "---\nformat: 1\ndate: 2027-01-02\ntimezone: UTC\n---\n# 2027-01-02 (Sat)\n";

test("installing again, here from the installed copy, changes nothing and keeps the choices @slow", async () => {
  const home = createLightHome();
  await home.run(["install", "--bucket-min", "30", "--lang", "Korean", "--no-hook"]);
  const files = [
    "settings.json",
    "skills/recall/SKILL.md",
    "ccrecall/config.json",
    "ccrecall/app/current/bin/ccrecall",
  ];
  const stamps = () => files.map((name) => statSync(home.path(name)).mtimeMs);
  const before = stamps();

  const { stdout } = await home.exec(join(home.root, ".local/bin/ccrecall"), ["install"]);
  expect(stdout).toContain("30-minute slots");
  expect(stamps()).toEqual(before);
  expect(configOf(home)).toEqual({ bucketMinutes: 30, summaryLanguage: "Korean" });
  expect(home.read("settings.json")).not.toMatch(/UserPromptSubmit|PostToolUseFailure/);

  await home.run(["install", "--hook"]);
  expect(home.read("settings.json")).toContain("UserPromptSubmit");
});

test("a bad option is refused before anything is touched", async () => {
  const home = createLightHome();
  const { exitCode, stderr } = await home.attempt(["install", "--lang", "Korean", "--bucket-min", "7"]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain("--bucket-min must be a divisor of 60");
  expect(readdirSync(home.config)).toEqual([]);
});

test("an update keeps the previous version only, and a damaged copy is repaired without the clone's help @slow", async () => {
  const home = createLightHome();
  const clone = copyProduct(home, "clone");
  const versions = [];
  for (const release of [1, 2, 3]) {
    writeFileSync(join(clone, "js/worker.cjs"), `// ${release}\n`);
    await installFrom(home, clone);
    versions.push(readlinkSync(home.path("ccrecall/app/current")));
  }
  rmSync(home.path("ccrecall/app/current/js/worker.cjs"));
  await installFrom(home, clone);
  rmSync(clone, { recursive: true });

  expect(readdirSync(home.path("ccrecall/app")).sort()).toEqual([versions[1], versions[2], "current"].sort());
  expect(home.read("ccrecall/app/current/js/worker.cjs")).toContain("// 3");
  await home.exec(join(home.root, ".local/bin/ccrecall"), ["uninstall"]);
  expect(existsSync(home.path("ccrecall/app"))).toBe(false);
  expect(readdirSync(join(home.root, ".local/bin"))).toEqual([]);
});

test("someone else's skill and command survive, and our skill runs by its full path @slow", async () => {
  const home = createLightHome();
  const command = join(home.root, ".local/bin/ccrecall");
  mkdirSync(join(home.root, ".local/bin"), { recursive: true });
  writeFileSync(command, "theirs");
  home.write("skills/recall/SKILL.md", "theirs");

  expect((await home.run(["install"])).stdout).toContain("alias ccrecall=");
  const { data, content } = matter(home.read("skills/ccrecall-recall/SKILL.md"));
  expect(data.name).toBe("ccrecall-recall");
  const [spelled] = /'[^'\n]*\/bin\/ccrecall'(?= search)/.exec(content);
  expect((await home.exec("sh", ["-c", `${spelled} --help`])).stdout).toContain("uninstall");

  await home.run(["uninstall"]);
  expect(readdirSync(home.path("skills"))).toEqual(["recall"]);
  expect([home.read("skills/recall/SKILL.md"), readFileSync(command, "utf8")]).toEqual(["theirs", "theirs"]);
});

test("install says how to reach the command, and the skill uses the short name once that works @slow", async () => {
  const home = createLightHome({ SHELL: "/bin/zsh" });
  expect((await home.run(["install"])).stdout).toContain(">> ~/.zshrc");
  const { stdout } = await home.run(["install"], { env: { PATH: `${home.bin}:${home.root}/.local/bin` } });
  expect(stdout).not.toContain(".zshrc");
  expect(home.read("skills/recall/SKILL.md")).toContain("ccrecall search");
});

test("the place of claude is recorded and refreshed, unless the user chose one @slow", async () => {
  const home = createLightHome();
  home.program("claude", "");
  home.program("claude-work", "");
  await home.run(["install"]);
  expect(configOf(home).claudeBin).toBe(join(home.bin, "claude"));
  await home.run(["install"], { env: { CCRECALL_CLAUDE_BIN: "claude-work" } });
  expect(configOf(home).claudeBin).toBe(join(home.bin, "claude-work"));

  home.write("ccrecall/config.json", '{"claudeBin": "/opt/mine"}');
  await home.run(["install"]);
  expect(configOf(home).claudeBin).toBe("/opt/mine");
});

test("the data stays until a confirmed purge, which spares other notes in a linked folder @slow", async () => {
  const home = createLightHome();
  home.write("vault/2027-01-02.md", DAY);
  home.write("vault/2027-01-03.md", "---\nformat: 1\ndate: 2027-01-03\ntimezone: UTC\n---\nMy own daily note\n");
  home.write("vault/2026-07-03.md", "# 2026-07-03 (Fri) (Claude work log)\n");
  home.write("vault/ideas.md", "Ideas\n");
  home.write("ccrecall/archive.db", "");
  symlinkSync("vault", home.path("work-timeline"));

  await home.run(["uninstall"]);
  expect((await home.attempt(["uninstall", "--purge"])).exitCode).toBe(2);
  expect(home.read("work-timeline/2027-01-02.md")).toBe(DAY);
  expect(existsSync(home.path("ccrecall/archive.db"))).toBe(true);

  await home.run(["uninstall", "--purge", "--yes"]);
  expect(readdirSync(home.path("work-timeline")).sort()).toEqual(["2026-07-03.md", "2027-01-03.md", "ideas.md"]);
  expect(existsSync(home.path("ccrecall"))).toBe(false);

  for (const name of ["errors.log.old", "python-tool/crontab.txt", "mine.txt"]) home.write(`disk/${name}`, "");
  symlinkSync("disk", home.path("ccrecall"));
  await home.run(["uninstall", "--purge", "--yes"]);
  expect(readdirSync(home.path("disk"))).toEqual(["mine.txt"]);
});
