import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { addClaude, readDay, startSession } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";
import { asScript } from "../support/script.ts";
import { addCrontab } from "./stand-ins.ts";

const DAY = `# 2026-07-03 (Fri) (Claude work log)

## 🧠 Daily Summary

The invoices add up again.

**Recall tags**
- pennywise

## 09:00–09:30

- **shop** · \`fix/tax\` — Corrected the rounding.
    - \`09:17\` why is the total off by a cent

## 23:55–00:00

- **shop** — Tidied the changelog.
`;
const THREAD = "# Tax rounding\n\n- slug: `tax`\n\n## 2026-07-03\n\n- `09:17` [shop] Fix halfpennies  ·1a2b3c4d";
const REGISTRY = {
  tax: { name: "Tax rounding", current_state: "Waits for the auditor.\n## Entries", aliases: ["levy"] },
  vat: { name: "Surcharge", alias_of: "tax" },
  ping: { name: "Ping", alias_of: "pong", current_state: "Walrus is unresolved." },
  pong: { name: "Pong", alias_of: "ping", last_active: "2026-07-01" },
  "../../out": { current_state: "Zeppelin is moored." },
};
const OTHER_HOOK = { type: "command", command: "~/dotfiles/scripts/check-update.sh" };
const group = (command, ...others) => [{ hooks: [{ type: "command", command }, ...others] }];
const configOf = (home) => JSON.parse(home.read("ccrecall/config.json"));

function addPythonTool(home, tuning = "CCRECALL_BUCKET_MINUTES=30 CCRECALL_SUMMARY_LANG='Swiss German'") {
  const hooks = {
    Stop: group(`${tuning} python3 ${home.path("scripts/work-timeline.py")} --hook`),
    UserPromptSubmit: group("python3 ~/.claude/hooks/recall-gate.py"),
    SessionStart: group(`bash "${home.path("scripts/check-update.sh")}"`, OTHER_HOOK),
  };
  home.write("settings.json", JSON.stringify({ hooks }, null, 2));
  home.write(
    "scripts/.ccrecall-config",
    '\uFEFFSUMMARY_LANG="Korean"\r\nBUCKET_MIN=20\r\n\r\nDEBOUNCE_MIN=7\r\nENABLE_HOOK=0\r\n',
  );
  home.write("skills/recall/SKILL.md", "theirs");
}

describe("an install over the Python tool", () => {
  const home = createSharedHome();
  const jobs = (...commands) => commands.map((command) => `5 0 * * * ${command} # ccrecall\n`).join("");
  const script = "scripts/work-timeline-rollup.py";
  const theirs = jobs(
    `python3 ${home.path(script)}`,
    `python3 "$HOME/.claude/${script}"`,
    `CLAUDE_CONFIG_DIR='${home.config}/' python3 /opt/${script}`,
    "python3 rollup.py",
  );
  const ofOtherFolders = jobs(
    `python3 ~/.claude-work/${script}`,
    `python3 /mnt${home.path(script)}`,
    `CLAUDE_CONFIG_DIR=~/.claude-work python3 ~/.claude/${script}`,
  );
  const kept = `${ofOtherFolders}0 1 * * * backup # ccrecall-notes\n`;
  let crontab, stdout;
  beforeAll(async () => {
    addPythonTool(home);
    crontab = addCrontab(home, theirs + kept);
    ({ stdout } = await home.run(["install", "--no-schedule"]));
  });

  test("says what it removed", () => {
    expect(stdout).toContain("3 hooks, 4 cron lines");
    expect(stdout).not.toContain("`ccrecall sync` logs");
  });

  test("takes over the settings", () => {
    expect(configOf(home)).toEqual({ bucketMinutes: 30, summaryLanguage: "Swiss German", debounceMinutes: 7 });
  });

  test("removes the tool's hooks and jobs, keeps a copy of them, and removes nothing else", () => {
    expect(home.read("settings.json")).not.toContain("UserPromptSubmit");
    expect(crontab()).toBe(kept);
    expect(home.read("ccrecall/python-tool/crontab.txt")).toBe(theirs);
    expect(home.read("ccrecall/python-tool/hooks.jsonl")).toContain("recall-gate.py");
    expect(home.read("skills/recall/SKILL.md")).toBe("theirs");
  });

  test("is done once, and uninstall then leaves only other programs' hooks @slow", async () => {
    expect((await home.run(["install"])).stdout).not.toContain("Python");
    await home.run(["uninstall"]);
    expect(JSON.parse(home.read("settings.json"))).toEqual({ hooks: { SessionStart: [{ hooks: [OTHER_HOOK] }] } });
  });
});

test("flags and stored settings win, an unusable value is named, and this folder's launchd agents go @slow", async () => {
  const home = createHome();
  addPythonTool(home, "CCRECALL_BUCKET_MINUTES=45");
  home.write("ccrecall/config.json", '{"debounceMinutes":3}');
  home.program(
    "launchctl",
    asScript(() =>
      require("node:fs").appendFileSync(`${process.env.HOME}/launchctl.log`, `${process.argv.slice(2)}\n`),
    ),
  );
  const plist = join(home.root, "Library/LaunchAgents/com.ccrecall.work-timeline-rollup.plist");
  mkdirSync(join(plist, ".."), { recursive: true });
  const agent = (folder) => `<plist><string>${folder}/scripts/work-timeline-rollup.py</string></plist>`;
  const otherPlist = plist.replace("-rollup", "-threads");
  writeFileSync(plist, agent(home.config));
  writeFileSync(otherPlist, agent(`${home.config}-work`));

  const { stderr } = await home.run(["install", "--lang", "French"]);
  expect(stderr).toMatch(/CCRECALL_BUCKET_MINUTES.*"45"/);
  expect(configOf(home)).toEqual({ bucketMinutes: 20, summaryLanguage: "French", debounceMinutes: 3 });
  expect([plist, otherPlist].map(existsSync)).toEqual([false, true]);
  expect(home.read("../launchctl.log")).toMatch(/bootout,.*work-timeline-rollup/);
  expect(home.read("ccrecall/python-tool/com.ccrecall.work-timeline-rollup.plist")).toBe(agent(home.config));
});

test("the plugin is named with the command that disables it, and a damaged registry stops nothing", async () => {
  const home = createHome();
  home.write("settings.json", '{"enabledPlugins":{"claude-code-recall@claude-code-recall":true}}');
  home.write("work-timeline/threads/_registry.json", "{");
  const { stdout, stderr, exitCode } = await home.run(["install"]);
  expect(stdout).toContain("claude plugin disable claude-code-recall@claude-code-recall");
  expect(stderr).toContain("_registry.json is not valid JSON");
  expect(exitCode).toBe(0);
});

test("its log is searchable at once, and is neither doubled nor summarised again @slow", async () => {
  const home = createHome();
  const claude = addClaude(home);
  home.write("work-timeline/2026-07-03.md", DAY);
  home.write("work-timeline/threads/tax.md", THREAD);
  home.write("work-timeline/threads/_registry.json", JSON.stringify(REGISTRY));
  startSession(home)
    .turn("2026-07-03T09:02Z", "look at totals")
    .turn("2026-07-03T09:17Z", "fix them")
    .turn("2026-07-03T23:57Z", "tidy up");
  await home.run(["install"]);

  for (const word of ["pennywise", "changelog", "halfpennies", "auditor", "levy", "surcharge", "walrus", "zeppelin"]) {
    expect((await home.json(["search", word])).hits, word).toHaveLength(1);
  }
  const thread = home.read("work-timeline/threads/tax.md");
  expect(thread.startsWith(THREAD)).toBe(true);
  expect(thread).not.toMatch(/^## Entries/m);
  expect(readdirSync(home.path("work-timeline/threads"))).toEqual(["_registry.json", "out.md", "ping.md", "tax.md"]);

  await home.run(["install"]);
  await home.run(["sync", "--backfill", "all", "--yes"]);
  expect(home.read("work-timeline/threads/tax.md")).toBe(thread);
  expect(readDay(home, "2026-07-03")).toBe(DAY);
  expect(claude.calls()).toEqual([]);
});
