import type { Backend, ModelFailure, ModelRequest, ModelResult } from "./backend.ts";
import { chosenBackend } from "./chosen.ts";
import { accountEnvironment, type CallMode } from "./environment.ts";
import { classifyEnding, classifyFailure, maskKeys } from "./failure.ts";
import { CALL_TIMEOUT_MS, CHECK_TIMEOUT_MS } from "./limits.ts";
import { locateProgram, runLocated } from "./locate-program.ts";
import { REQUEST_MARKER } from "./marker.ts";
import type { Variables } from "./provider.ts";
import type { ProgramCall, ProgramResult } from "./run-program.ts";

/** These CLIs upload the file named by each `@path`, and have no option against it. They ignore this full-width `@`. */
const HARMLESS_AT = "＠";
const STATUS = /(?:"code":\s*|\bstatus:? |API Error: )([45]\d\d)\b/;

interface AgentCli extends Pick<ProgramCall, "args" | "files"> {
  name: "gemini" | "qwen";
  /** Returns the answer in the CLI's output, or else the text of its error. */
  read(result: ProgramResult): ModelResult | string;
  /** Removes the copies of our requests that the CLI has saved. */
  clearTraces?(env: Variables): void;
}

/** Reaches a model through another agent's CLI, run headless. */
export function agentCliBackend(cli: AgentCli, mode: CallMode): Backend {
  return chosenBackend({
    isLocal: false,
    ask: (request) => askCli(cli, mode, request),
    probe: () => checkStart(cli, mode),
    advise: () => `Install ${cli.name} so that \`${cli.name} --version\` works, then run it once to log in.`,
  });
}

async function askCli(cli: AgentCli, mode: CallMode, { instructions, material }: ModelRequest): Promise<ModelResult> {
  const input = `${REQUEST_MARKER}\n${instructions}\n\n${material}`.replaceAll("@", HARMLESS_AT);
  const result = await runCli(cli, mode, { args: cli.args, files: cli.files, input, timeoutMs: CALL_TIMEOUT_MS });
  if ("cause" in result) return result;
  const read = cli.read(result);
  if (typeof read === "string") return describeError(cli, read);
  return read.ok ? { ...read, text: read.text.replaceAll(HARMLESS_AT, "@") } : read;
}

async function checkStart(cli: AgentCli, mode: CallMode): Promise<ModelFailure | undefined> {
  const result = await runCli(cli, mode, { args: ["--version"], input: "", timeoutMs: CHECK_TIMEOUT_MS });
  if ("cause" in result) return result;
  return result.ending === "success" ? undefined : describeError(cli, result.stderr);
}

async function runCli(
  { name, clearTraces }: AgentCli,
  mode: CallMode,
  call: Omit<ProgramCall, "file" | "env">,
): Promise<ProgramResult | ModelFailure> {
  // After an error, Gemini CLI writes the request to a temporary file. These variables put that file in the call's own
  // folder, which is removed afterwards.
  const env = { ...accountEnvironment(mode, name), CCRECALL_INTERNAL: "1", TMPDIR: ".", TEMP: ".", TMP: "." };
  const result = await runLocated(locateProgram(name), { ...call, env });
  clearTraces?.(env);
  return classifyEnding(name, result, call.timeoutMs) ?? result;
}

function describeError({ name }: AgentCli, text: string): ModelFailure {
  const keys = Object.entries(process.env).flatMap(([variable, value]) => (/_KEY$/.test(variable) ? [value] : []));
  return classifyFailure(name, maskKeys(text, keys), Number(STATUS.exec(text)?.[1] ?? 0));
}
