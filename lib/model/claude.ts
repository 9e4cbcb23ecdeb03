import * as z from "zod/mini";
import type { Config } from "../config.ts";
import { messageOf } from "../system/errors.ts";
import { readJsonFile } from "../system/json-file.ts";
import { places } from "../system/places.ts";
import { isBatchFile, nameProgram } from "../system/platform/program-files.ts";
import { findProgram, isPath } from "../system/programs.ts";
import { type Backend, isOtherAgent, type ModelRequest, type ModelResult, type Problem } from "./backend.ts";
import { findObstacle } from "./claude-obstacles.ts";
import { readClaudeResult } from "./claude-result.ts";
import { type CallEnvironment, type CallMode, callEnvironment, sharesProvider } from "./environment.ts";
import { classifyEnding, fail } from "./failure.ts";
import { CALL_TIMEOUT_MS, CHECK_TIMEOUT_MS } from "./limits.ts";
import { locateProgram, runLocated } from "./locate-program.ts";
import { REQUEST_MARKER } from "./marker.ts";
import type { ProgramCall, ProgramResult } from "./run-program.ts";

/** The input begins with our marker, which also keeps a leading `/` from being run as a slash command. */
const OPENING = `${REQUEST_MARKER}\n`;

// These are variables and not flags, because an older CLI ignores an unknown variable but refuses an unknown flag.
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

/**
 * The variables are repeated here because the `env` of the user's settings overrides the process's environment, and
 * `--settings` overrides both.
 */
const LEAN_SETTINGS = JSON.stringify({ disableAllHooks: true, verbose: false, env: LEAN_VARIABLES });

const PROMPT_FILE = "instructions.txt";
const SETTINGS_FILE = "lean-settings.json";

const NO_MCP = "--strict-mcp-config";

const INSTALL_FIX = "Install Claude Code, or run `ccrecall install` again from a shell in which `claude` works.";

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
        // Unreadable settings might name any provider, so the session is not sent.
        return false;
      }
    },
    check: () =>
      checkClaude(config, mode).catch((error) => ({
        problem: messageOf(error),
        fix: "Correct that, then run `ccrecall doctor` again.",
      })),
  };
}

async function askClaude(config: Config, mode: CallMode, request: ModelRequest): Promise<ModelResult> {
  const program = locateClaude(config.claudeBin);
  const { files, args: texts } = passTexts(program, request.instructions);
  const args = [
    ...["-p", "--model", config.summaryModel, "--effort", "low", "--output-format", "json"],
    ...["--tools", "", "--disable-slash-commands", "--no-session-persistence", ...texts],
  ];
  const call = { files, input: OPENING + request.material, timeoutMs: CALL_TIMEOUT_MS };
  let result = await runClaude(program, mode, { ...call, args: [...args, NO_MCP] });
  // With a managed-mcp.json, `claude` refuses the flag before it sends anything. The retry is safe, because safe mode
  // starts none of those servers.
  if (result.ending === "failure" && !result.stdout && result.stderr.includes(NO_MCP))
    result = await runClaude(program, mode, { ...call, args });
  if (result.ending === "missing") return fail("missing", describeMissing(config));
  return classifyEnding("claude", result, CALL_TIMEOUT_MS) ?? readClaudeResult(result, config.summaryModel);
}

/**
 * Passes the texts as arguments, which also reach a `claude` that a wrapper starts in another folder or a container. A
 * batch file gets them in files, because cmd.exe cuts an argument at a line break or after 8,191 characters.
 */
function passTexts(program: string | undefined, instructions: string): Pick<ProgramCall, "args" | "files"> {
  if (!isBatchFile(program ?? "")) return { args: ["--system-prompt", instructions, "--settings", LEAN_SETTINGS] };
  return {
    args: ["--system-prompt-file", PROMPT_FILE, "--settings", SETTINGS_FILE],
    files: { [PROMPT_FILE]: instructions, [SETTINGS_FILE]: LEAN_SETTINGS },
  };
}

async function checkClaude(config: Config, mode: CallMode): Promise<Problem | undefined> {
  const call = { args: ["auth", "status"], input: "", timeoutMs: CHECK_TIMEOUT_MS };
  const result = await runClaude(locateClaude(config.claudeBin), mode, call);
  if (result.ending === "missing") return { problem: describeMissing(config), fix: INSTALL_FIX };
  return findObstacle(result, config.summaryModel, callEnvironment(mode));
}

function runClaude(
  program: string | undefined,
  mode: CallMode,
  call: Omit<ProgramCall, "file" | "env">,
): Promise<ProgramResult> {
  const env = { ...callEnvironment(mode).variables, ...LEAN_VARIABLES };
  return runLocated(program, { ...call, env });
}

/**
 * A path that `install` found may disappear in an upgrade, and `claude` is then searched for again. A path that the
 * user chose is never replaced by another program.
 */
function locateClaude(claudeBin: string): string | undefined {
  if (!isPath(claudeBin)) return locateProgram(claudeBin);
  const path = findProgram(claudeBin);
  if (path) return path;
  const record = z.object({ foundClaudeBin: z.string() }).safeParse(readJsonFile(places.record)).data;
  return record?.foundClaudeBin === claudeBin ? locateProgram(nameProgram(claudeBin)) : undefined;
}

function describeMissing({ claudeBin }: Config): string {
  return isPath(claudeBin)
    ? `${claudeBin} (the setting claudeBin) is gone or cannot be run`
    : `${claudeBin} is not on the PATH`;
}
