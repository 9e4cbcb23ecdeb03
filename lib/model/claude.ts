import { resolve } from "node:path";
import * as z from "zod/mini";
import type { Config } from "../config.ts";
import { messageOf } from "../system/errors.ts";
import { type Backend, isOtherAgent, type ModelRequest, type ModelResult } from "./backend.ts";
import { readClaudeResult } from "./claude-result.ts";
import { type CallEnvironment, type CallMode, callEnvironment, sharesProvider } from "./environment.ts";
import { classifyEnding, fail } from "./failure.ts";
import { CALL_TIMEOUT_MS, CHECK_TIMEOUT_MS } from "./limits.ts";
import { REQUEST_MARKER } from "./marker.ts";
import { parseOutput } from "./output.ts";
import { type ProgramCall, type ProgramResult, runProgram } from "./run-program.ts";

/** Input that starts with `/` would be run as a command. */
const OPENING = `${REQUEST_MARKER}\n`;

// Variables and not flags, because an older CLI ignores an unknown variable but refuses an unknown flag.
const LEAN_VARIABLES = {
  CCRECALL_INTERNAL: "1",
  CLAUDE_CODE_SAFE_MODE: "1",
  // Without this, each `@path` in the material makes the CLI read that file and send it.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  DISABLE_PROMPT_CACHING: "1",
  MAX_THINKING_TOKENS: "0",
  CLAUDE_CODE_MAX_RETRIES: "2",
  API_TIMEOUT_MS: "120000",
};

/** The `env` of the user's settings beats the process's, and `--settings` beats both. */
const LEAN_SETTINGS = JSON.stringify({ disableAllHooks: true, verbose: false, env: LEAN_VARIABLES });

const INSTALL_FIX = "Install Claude Code, or run `ccrecall install` again from a shell in which `claude` works.";
const LOGIN_FIX =
  "Run `claude auth login`. If you log in through a variable, run `ccrecall install` again in a shell that has it, " +
  'or put it under "env" in Claude Code\'s settings.json.';

/** Reaches a model through the user's own `claude`, with no tools, hooks, memory or transcript. */
export function claudeBackend(config: Config, mode: CallMode): Backend {
  let environment: CallEnvironment | undefined;
  return {
    ask: (request) => askClaude(config, mode, request).catch((error) => fail("error", messageOf(error))),
    accepts(session) {
      try {
        environment ??= callEnvironment(mode);
        return !isOtherAgent(session.agent) && sharesProvider(session, environment);
      } catch {
        // Settings that cannot be read might name any provider.
        return false;
      }
    },
    check: () =>
      checkLogin(config, mode).catch((error) => ({
        problem: messageOf(error),
        fix: "Correct that, then run `ccrecall doctor` again.",
      })),
  };
}

async function askClaude(config: Config, mode: CallMode, request: ModelRequest): Promise<ModelResult> {
  const args = [
    ...["-p", "--model", config.summaryModel, "--effort", "low", "--output-format", "json"],
    ...["--system-prompt", request.instructions, "--tools", ""],
    ...["--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence", "--settings", LEAN_SETTINGS],
  ];
  const result = await runClaude(config, mode, { args, input: OPENING + request.material, timeoutMs: CALL_TIMEOUT_MS });
  if (result.ending === "missing") return fail("missing", describeMissing(config));
  return classifyEnding("claude", result, CALL_TIMEOUT_MS) ?? readClaudeResult(result, config.summaryModel);
}

async function checkLogin(config: Config, mode: CallMode): ReturnType<Backend["check"]> {
  const result = await runClaude(config, mode, { args: ["auth", "status"], input: "", timeoutMs: CHECK_TIMEOUT_MS });
  if (result.ending === "missing") return { problem: describeMissing(config), fix: INSTALL_FIX };
  const loggedIn = z.object({ loggedIn: z.boolean() }).safeParse(parseOutput(result.stdout)).data?.loggedIn;
  if (loggedIn === false) return { problem: "claude is not logged in", fix: LOGIN_FIX };
  if (result.ending === "success") return undefined;
  return { problem: "`claude auth status` did not answer", fix: "Run it to see why. `claude update` may help." };
}

function runClaude(
  { claudeBin }: Config,
  mode: CallMode,
  call: Omit<ProgramCall, "file" | "env">,
): Promise<ProgramResult> {
  const file = claudeBin.includes("/") ? resolve(claudeBin) : claudeBin;
  return runProgram({ ...call, file, env: { ...callEnvironment(mode).variables, ...LEAN_VARIABLES } });
}

function describeMissing({ claudeBin }: Config): string {
  return claudeBin.includes("/")
    ? `${claudeBin} (the setting claudeBin) is gone or cannot be run`
    : `${claudeBin} is not on the PATH`;
}
