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
 * A stand-in `claude`. It sums an entry up as "Summary of <its first prompt>" until it is told otherwise:
 *
 * - `answer(value)` makes every call return this value as JSON, and `fail(message)` makes every call fail.
 * - `behave(behaviour)` takes a function from the usual reply, the material and the instructions to the fields of the
 *   CLI's result. It runs in the stand-in's process, so it cannot use the test's variables.
 */
export function addClaude(home) {
  const log = join(home.root, "calls.jsonl");
  const [program, logPath] = [join(import.meta.dirname, "stand-in-claude.cjs"), log].map((path) =>
    JSON.stringify(path),
  );
  const behave = (behaviour = (reply) => ({ result: JSON.stringify(reply) })) =>
    home.program("claude", `require(${program})(${logPath}, ${behaviour});`);
  const print = (fields) => behave(`() => (${JSON.stringify(fields)})`);
  const answer = (value) => print({ result: JSON.stringify(value) });
  const fail = (message) => print({ is_error: true, result: message });
  behave();
  const calls = () =>
    existsSync(log)
      ? readFileSync(log, "utf8")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line))
      : [];
  return { answer, fail, behave, calls };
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
