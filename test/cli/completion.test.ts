import { expect, test } from "vitest";
import { startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

async function runBash(home, script) {
  return home.exec("/bin/bash", ["-c", script], { env: { PATH: `${home.dist}/bin:${home.bin}` } });
}

test("Tab offers commands, options, choices and projects, and leaves paths to the shell @slow", async () => {
  const home = createHome();
  startSession(home, { cwd: "/home/dev/my shop" }).turn("2026-03-02T10:00Z", "fix the cart", "Fixed the cart.");
  await home.run(["sync", "--no-llm"]);
  const offers = {
    se: "search sessions",
    "help task re": "reopen remove",
    "search openssl --si": "--since",
    "cost --by mo": "month model",
    "config set summaryL": "summaryLanguage",
    "day --project my": "my\\ shop",
    "export ''": "",
  };
  const { stdout } = await runBash(
    home,
    `eval "$(ccrecall completion bash)"
    press() { COMP_WORDS=(ccrecall "$@") COMP_CWORD=$#; _ccrecall; echo "\${COMPREPLY[*]}"; }
    ${Object.keys(offers)
      .map((line) => `press ${line}`)
      .join("\n")}`,
  );
  expect(stdout.split("\n")).toEqual(Object.values(offers));
});

test("a slip in a subcommand, an option or a choice is answered with what was meant", async () => {
  const home = createHome();
  for (const [line, answer] of [
    ["task ad milk", "There is no command `ccrecall task ad`. Did you mean add?\nSee `ccrecall task --help`."],
    ["cost --by projct", "Did you mean project?"],
    ["search node --version", "put -- before the text"],
    ["task --project shop add milk", "Put --project after `task add`."],
    ["rollup --date 2026", "--date must be one day"],
  ]) {
    const refusal = { exitCode: 2, stdout: "", stderr: expect.stringContaining(answer) };
    expect(await home.attempt(line.split(" "))).toMatchObject(refusal);
  }
});

test("help goes quietly into a pipe that nobody reads", async () => {
  const result = await runBash(createHome(), "set -o pipefail; ccrecall --help | true");
  expect(result).toMatchObject({ exitCode: 0, stderr: "" });
});
