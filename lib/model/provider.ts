import { shortHash } from "../system/hash.ts";

export type Variables = Record<string, string | undefined>;

const ANTHROPIC_API = "https://api.anthropic.com";
const SWITCH_PREFIX = "CLAUDE_CODE_USE_";
const AWS_ACCOUNT = ["AWS_PROFILE", "AWS_REGION"];

/** For each cloud that can be switched on, the variables that say where in it requests go. */
const CLOUDS: Record<string, string[]> = {
  BEDROCK: ["ANTHROPIC_BEDROCK_BASE_URL", ...AWS_ACCOUNT],
  MANTLE: ["ANTHROPIC_BEDROCK_MANTLE_BASE_URL", ...AWS_ACCOUNT],
  ANTHROPIC_AWS: ["ANTHROPIC_AWS_BASE_URL", "ANTHROPIC_AWS_WORKSPACE_ID", ...AWS_ACCOUNT],
  VERTEX: ["ANTHROPIC_VERTEX_BASE_URL", "ANTHROPIC_VERTEX_PROJECT_ID", "CLOUD_ML_REGION"],
  FOUNDRY: ["ANTHROPIC_FOUNDRY_BASE_URL", "ANTHROPIC_FOUNDRY_RESOURCE"],
};

/** A short fingerprint of where Claude Code sends its requests under these variables. Keys are no part of it. */
export function providerOf(env: Variables): string {
  return shortHash(JSON.stringify(routeOf(env)));
}

/** The variables that decide where requests go, each in one spelling. Empty for Anthropic's own endpoint. */
export function routeOf(env: Variables): Record<string, string> {
  const route: Record<string, string> = {};
  const note = (name: string): void => {
    const value = env[name]?.trim().replace(/\/+$/, "");
    if (value && value !== ANTHROPIC_API) route[name] = value;
  };
  note("ANTHROPIC_BASE_URL");
  for (const [cloud, names] of Object.entries(CLOUDS)) {
    if (!isSwitchedOn(env[SWITCH_PREFIX + cloud])) continue;
    route[SWITCH_PREFIX + cloud] = "1";
    names.forEach(note);
  }
  return route;
}

function isSwitchedOn(value: string | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(value?.trim() ?? "");
}
