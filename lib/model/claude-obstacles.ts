import * as z from "zod/mini";
import { paths } from "../system/paths.ts";
import type { Problem } from "./backend.ts";
import type { CallEnvironment } from "./environment.ts";
import { CHECK_TIMEOUT_MS } from "./limits.ts";
import { readPolicy } from "./managed-settings.ts";
import { parseOutput } from "./output.ts";
import { isOfKind } from "./provider.ts";
import { type ProgramResult, runProgram } from "./run-program.ts";
import { readSettings } from "./settings-env.ts";

const LOGIN_FIX =
  'Run `claude auth login`. If you log in through a variable, put it under "env" in Claude Code\'s settings.json. ' +
  "Running `ccrecall install` in a shell that has the variable also works, except for CLAUDE_CODE_OAUTH_TOKEN, which hooks do not get.";
const HELPER_FIX =
  "Make the helper work in any folder without your shell's variables, or put those variables under \"env\" in Claude Code's settings.json.";

const namesSchema = z.catch(z.optional(z.array(z.string())), undefined);
const statusSchema = z.object({
  loggedIn: z.boolean(),
  apiKeySource: z.optional(z.unknown()),
  allowedProviders: namesSchema,
});

/**
 * Finds what would make a call fail, given the result of `claude auth status`. That command also says "logged in" in
 * some cases where a call fails.
 */
export async function findObstacle(
  { ending, stdout }: ProgramResult,
  model: string,
  environment: CallEnvironment,
): Promise<Problem | undefined> {
  const status = statusSchema.safeParse(parseOutput(stdout)).data;
  if (status?.loggedIn === false) return { problem: "claude is not logged in", fix: LOGIN_FIX };
  if (ending !== "success")
    return { problem: "`claude auth status` did not answer", fix: "Run it to see why. `claude update` may help." };
  if (status?.allowedProviders?.every((kind) => !isOfKind(environment.effective, kind))) {
    return {
      problem: `managed settings allow only other providers: ${status.allowedProviders.join(", ")}`,
      fix: 'Put the variables of an allowed one under "env" in Claude Code\'s settings.json.',
    };
  }
  return checkModelAllowed(model) ?? (status?.apiKeySource === "apiKeyHelper" ? tryKeyHelper(environment) : undefined);
}

function checkModelAllowed(model: string): Problem | undefined {
  const allowed = namesSchema.parse(readPolicy().availableModels);
  if (!allowed || allowed.some((name) => name.includes(model) || model.includes(name))) return undefined;
  return {
    problem: `managed settings do not allow ${model}, so another model would answer`,
    fix: `Run \`ccrecall config set summaryModel MODEL\` with one that they allow: ${allowed.join(", ")}`,
  };
}

/** Runs the `apiKeyHelper` as a call would. Its output is a key, and is never shown. */
async function tryKeyHelper({ effective }: CallEnvironment): Promise<Problem | undefined> {
  const helper = readPolicy().apiKeyHelper ?? readSettings(paths.settings).apiKeyHelper;
  if (typeof helper !== "string") return undefined;
  const call = { file: helper, args: [], shell: true, env: effective, input: "", timeoutMs: CHECK_TIMEOUT_MS };
  const { ending, stdout } = await runProgram(call);
  if (ending === "success" && stdout.trim()) return undefined;
  return { problem: "the apiKeyHelper gives no key in the worker's environment", fix: HELPER_FIX };
}
