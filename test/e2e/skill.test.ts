import { expect, test } from "vitest";
import { HOUR, startSession } from "../support/history.ts";
import { createClaudeHome } from "./harness.ts";

const QUESTION = "why didn't we keep the old OpenSSL key last time?";
const ANSWER = "OpenSSL 3 refuses 1024-bit keys.";
const NEEDS_APPROVAL = "requires approval";

const install = (home) => home.run(["install", "--yes", "--no-schedule", "--no-mcp"]);
const extendPath = (home) => Object.assign(home.env, { PATH: `${home.bin}:${home.root}/.local/bin` });

async function addPlugin(home) {
  await home.exec("claude", ["plugin", "marketplace", "add", home.dist]);
  await home.exec("claude", ["plugin", "install", "ccrecall@ccrecall"]);
}

/** Finds the words before `subcommand` in the first command that the text gives: a quoted path, or one word. */
function findProgramIn(text, subcommand) {
  return text.match(new RegExp(`('[^'\\n]*ccrecall'|[^\\s\`]*ccrecall) ${subcommand} `))[1];
}

// Every scratch home has a space in its path.
test.for([
  ["an install that is not on the PATH", "/recall", [install]],
  ["an install on the PATH", "/recall", [extendPath, install]],
  ["an install that was put on the PATH later", "/recall", [install, extendPath]],
  ["the plugin", "/ccrecall:recall", [addPlugin]],
  ["an install beside the plugin", "/recall", [addPlugin, install]],
])("with %s, the skill runs the commands that hooks and hits print without approval", async ([, skill, setUp]) => {
  let steps = [];
  const home = await createClaudeHome(({ toolCount, latest }) => {
    const command = toolCount > 0 && steps.shift()?.(latest);
    return command ? { tool: "Bash", input: { command } } : { text: "Done." };
  });
  /** Gives what Claude was told after the prompt, and after each step's command. No flag allows it Bash. */
  const converse = async (prompt, commands) => {
    steps = commands;
    home.api.requests.length = 0;
    await home.converse(home.root, prompt, ["Read"]);
    return home.api.requests.filter(({ toolCount }) => toolCount > 0).map(({ latest }) => latest);
  };
  const { id } = startSession(home, { cwd: home.root }).turn(
    new Date(Date.now() - 72 * HOUR),
    "can we keep the old OpenSSL key?",
    ANSWER,
  );
  const showAsIn = (text) => `${findProgramIn(text, "show")} show ${id}`;
  const showAsInjected = (text) => showAsIn(text.split("<work-log>")[1]);
  for (const step of setUp) await step(home);
  await home.run(["sync", "--no-llm"]);

  const [prompt, outsideSkill] = await converse(QUESTION, [showAsInjected]);
  expect(outsideSkill).toContain(NEEDS_APPROVAL);

  const [, hits, afterHit, afterHook] = await converse(`${skill} the key`, [
    (body) => `${findProgramIn(body, "search")} search "${QUESTION}"`,
    showAsIn,
    () => showAsInjected(prompt),
  ]);
  for (const output of [hits, afterHit, afterHook]) expect(output).toContain(ANSWER);
});
