import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { appendTurn, transcriptPath } from "../../scripts/demo/transcript.ts";

export const HOUR = 3_600_000;

/** A Claude Code session in the scratch home. Each `turn` appends a prompt, its steps and the reply, a second apart. */
export function startSession(home, { id = randomUUID(), cwd = "/home/dev/acme-api", branch = "main" } = {}) {
  const path = transcriptPath(home.config, { id, cwd, branch });
  const session = {
    id,
    cwd,
    path,
    turn(time, prompt, reply = "Done as asked.", steps = []) {
      appendTurn(path, { id, cwd, branch }, { prompt, steps, reply }, new Date(time).getTime(), 1000);
      return session;
    },
    /** What a hook of this session gets on stdin. */
    input: (fields = {}) => ({ session_id: id, transcript_path: path, cwd, ...fields }),
  };
  return session;
}

export const commit = (hash, subject, branch = "main") => ({
  run: `git commit -am "${subject}"`,
  output: `[${branch} ${hash}] ${subject}\n 1 file changed`,
});

/** Makes the product's clock show this time now, and run on from there. Its timers are not touched. */
export function setClock(home, time) {
  const path = join(home.root, "clock.cjs");
  home.clockOffset = new Date(time).getTime() - Date.now();
  writeFileSync(path, `const real = Date.now; Date.now = () => real() + ${home.clockOffset};`);
  home.env.NODE_OPTIONS = `--require "${path}"`;
}

export const readDay = (home, date) => home.read(`work-timeline/${date}.md`);
export const hasDay = (home, date) => existsSync(home.path(`work-timeline/${date}.md`));
export const editDay = (home, date, edit) => home.write(`work-timeline/${date}.md`, edit(readDay(home, date)));

/**
 * A stand-in `claude`. It sums an entry up as "Summary of <its first prompt>", unless `behave` has given it another
 * answer: the source of a function from the usual reply and the material to the CLI's result.
 */
export function addClaude(home) {
  const log = join(home.root, "calls.jsonl");
  const behave = (source = "(reply) => ({ result: JSON.stringify(reply) })") =>
    home.program(
      "claude",
      `const fs = require("node:fs");
      if (process.argv[2] === "auth") { console.log('{"loggedIn":true}'); process.exit(0); }
      const material = fs.readFileSync(0, "utf8");
      const instructions = process.argv[process.argv.indexOf("--system-prompt") + 1];
      fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify({ material, instructions, env: process.env }) + "\\n");
      const entries = [...material.matchAll(/<entry n="(\\d+)"([^]*?)<\\/entry>/g)].map(([, n, text]) =>
        ({ n: Number(n), summary: "Summary of " + text.match(/^user: (.*)/m)?.[1], tags: ["everyday alias"] }));
      const reply = entries.length ? { entries } : { takeaway: "A day well spent.", projects: [], open: ["the loose end"] };
      const answer = (${source})(reply, material, instructions);
      console.log(JSON.stringify({ type: "result", subtype: "success", is_error: false, num_turns: 1,
        modelUsage: { "claude-haiku-4-5": {} }, usage: { input_tokens: 900, output_tokens: 100 }, ...answer }));
      process.exitCode = answer.is_error ? 1 : 0;`,
    );
  behave();
  const calls = () =>
    existsSync(log)
      ? readFileSync(log, "utf8")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line))
      : [];
  return { behave, calls };
}

/** What a hook prints. It finds a worker in office, so that it starts none. */
export async function runHookAlone(home, hook, input, env = {}) {
  home.write("ccrecall/worker.lock/held", "");
  home.write("ccrecall/worker.pid", String(process.pid));
  const now = new Date(Date.now() + (home.clockOffset ?? 0));
  utimesSync(home.path("ccrecall/worker.lock"), now, now);
  const { stdout } = await home.hook(hook, input, { env });
  for (const name of ["worker.lock", "worker.pid"]) rmSync(home.path(`ccrecall/${name}`), { recursive: true });
  return stdout ? JSON.parse(stdout) : undefined;
}

export const injectionOf = async (...args) => (await runHookAlone(...args))?.hookSpecificOutput.additionalContext;
