import { join } from "node:path";
import { listFolder } from "../system/files.ts";
import { parseJson } from "../system/json.ts";
import { paths } from "../system/paths.ts";
import { listPolicySources, POLICY_FOLDER, type PolicySource } from "../system/platform/policy-sources.ts";
import { providerOf, type Variables } from "./provider.ts";
import { readSettings, type Settings } from "./settings-env.ts";

const DROP_INS = join(POLICY_FOLDER, "managed-settings.d");
export const MANAGED_MCP = join(POLICY_FOLDER, "managed-mcp.json");
const FROM_SERVER = join(paths.claude, "remote-settings.json");

/**
 * Applies the `env` of the organisation's managed settings, which override all others. Which of several sources Claude
 * Code follows depends on its version and login, so this throws unless all lead to the same provider.
 */
export function applyManagedSettings(variables: Variables): Variables {
  const onMachine = readOnMachine();
  const [first = {}, ...others] = onMachine;
  // The server-managed settings may not apply: Claude Code skips them when the login or the endpoint is not
  // Anthropic's.
  const rivals = [...others, readSettings(FROM_SERVER)].filter(isFilled);
  const applied = { ...variables, ...first.env };
  if (onMachine.some(({ policyHelper }) => policyHelper)) throw uncertain("come from a program (policyHelper)");
  if (rivals.some(({ env }) => providerOf({ ...variables, ...env }) !== providerOf(applied))) {
    throw uncertain("disagree about the provider");
  }
  return applied;
}

/** The organisation's settings from all sources. Server-managed settings override those on the machine. */
export function readPolicy(): Settings {
  return Object.assign({}, ...readOnMachine().reverse(), readSettings(FROM_SERVER));
}

/** The managed settings on this machine, in Claude Code's order of preference. */
function readOnMachine(): Settings[] {
  const { preferred, fallback } = listPolicySources();
  return [...preferred.map(readSource), readManagedFiles(), ...fallback.map(readSource)].filter(isFilled);
}

function readManagedFiles(): Settings {
  const dropIns = listFolder(DROP_INS).filter((name) => name.endsWith(".json") && !name.startsWith("."));
  const files = [join(POLICY_FOLDER, "managed-settings.json"), ...dropIns.sort().map((name) => join(DROP_INS, name))];
  const merged: Settings = {};
  for (const settings of files.map((path) => readSettings(path)).filter(isFilled)) {
    Object.assign(merged, settings, { env: { ...merged.env, ...settings.env } });
  }
  return merged;
}

function readSource({ name, read }: PolicySource): Settings {
  const json = read();
  // Text that is not JSON is passed on as a string, so that `readSettings` rejects it.
  return json === undefined ? {} : readSettings(name, () => parseJson(json) ?? json);
}

function isFilled(settings: Settings): boolean {
  return Object.keys(settings).length > 0;
}

function uncertain(reason: string): Error {
  return new Error(
    `Claude Code's managed settings ${reason}, so ccrecall cannot tell which provider would receive your text. Choose a local summaryBackend.`,
  );
}
