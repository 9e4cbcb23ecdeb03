import { shortHash } from "../system/hash.ts";

export type Variables = Record<string, string | undefined>;

const ANTHROPIC_API = "https://api.anthropic.com";
const SWITCH_PREFIX = "CLAUDE_CODE_USE_";
const AWS_ACCOUNT = ["AWS_PROFILE", "AWS_REGION"];

/** For each cloud provider, the variables that choose its endpoint, account and region. */
const CLOUDS: Record<string, string[]> = {
  BEDROCK: ["ANTHROPIC_BEDROCK_BASE_URL", ...AWS_ACCOUNT],
  MANTLE: ["ANTHROPIC_BEDROCK_MANTLE_BASE_URL", ...AWS_ACCOUNT],
  ANTHROPIC_AWS: ["ANTHROPIC_AWS_BASE_URL", "ANTHROPIC_AWS_WORKSPACE_ID", ...AWS_ACCOUNT],
  VERTEX: ["ANTHROPIC_VERTEX_BASE_URL", "ANTHROPIC_VERTEX_PROJECT_ID", "CLOUD_ML_REGION"],
  FOUNDRY: ["ANTHROPIC_FOUNDRY_BASE_URL", "ANTHROPIC_FOUNDRY_RESOURCE"],
};
/** Every `CLAUDE_CODE_USE_…` variable except these counts as a provider, because new providers keep being added. */
const NOT_PROVIDERS = ["POWERSHELL_TOOL", "NATIVE_FILE_SEARCH", "COWORK_PLUGINS", "CCR_V2"];
const DESTINATION = /_(URL|PROJECT|LOCATION|REGION|RESOURCE|ID)$/;
const ENDPOINT = /_(BASE_URL|UNIX_SOCKET)$/;

/** A short fingerprint of where Claude Code sends its requests under these variables. It does not depend on keys. */
export function providerOf(env: Variables): string {
  return shortHash(JSON.stringify(routeOf(env)));
}

/** The variables that decide where requests go, with normalised values. Empty for Anthropic's own endpoint. */
export function routeOf(env: Variables): Record<string, string> {
  const route: Record<string, string> = {};
  const note = (name: string): void => {
    const value = env[name]?.trim().replace(/\/+$/, "");
    if (value && value !== ANTHROPIC_API) route[name] = value;
  };
  ["ANTHROPIC_BASE_URL", "ANTHROPIC_UNIX_SOCKET", "ANTHROPIC_PROFILE"].forEach(note);
  for (const cloud of listClouds(env)) {
    route[SWITCH_PREFIX + cloud] = "1";
    (CLOUDS[cloud] ?? guessDestination(env, cloud)).forEach(note);
  }
  return route;
}

/** Whether requests under these variables go to this kind of provider, named as in a `ProviderKind` event. */
export function isOfKind(env: Variables, kind: string): boolean {
  const clouds = listClouds(env).map((cloud) => cloud.replaceAll("_", "").toLowerCase());
  const hasEndpoint = Object.keys(routeOf(env)).some((name) => ENDPOINT.test(name));
  if (kind === "anthropic") return clouds.length === 0 && !hasEndpoint;
  if (kind === "customEndpoint") return hasEndpoint;
  return kind === "cloud" ? clouds.length > 0 : clouds.includes(kind.toLowerCase());
}

/** The providers that are switched on. Their order must not change, because stored fingerprints depend on it. */
function listClouds(env: Variables): string[] {
  const switches = Object.keys(env).filter((name) => name.startsWith(SWITCH_PREFIX));
  const named = switches.map((name) => name.slice(SWITCH_PREFIX.length)).sort();
  return [...new Set([...Object.keys(CLOUDS), ...named])].filter(
    (cloud) => !NOT_PROVIDERS.includes(cloud) && isSwitchedOn(env[SWITCH_PREFIX + cloud]),
  );
}

/**
 * Guesses an unknown provider's variables, which are named after its switch, as in `ANTHROPIC_GOOGLE_CLOUD_PROJECT`.
 */
function guessDestination(env: Variables, cloud: string): string[] {
  const isOwn = (name: string): boolean => name.startsWith(`${cloud}_`) || name.startsWith(`ANTHROPIC_${cloud}_`);
  return Object.keys(env)
    .filter((name) => isOwn(name) && DESTINATION.test(name))
    .sort();
}

function isSwitchedOn(value: string | undefined): boolean {
  return ["1", "true", "yes", "on"].includes(value?.trim().toLowerCase() ?? "");
}
