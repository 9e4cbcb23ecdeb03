import type { ProviderKind } from "../../events/event.ts";
import { asText, type Fields } from "../../system/json.ts";

const CLOUD_IDS = [
  { prefix: "msg_bdrk_", name: "bedrock" },
  { prefix: "msg_vrtx_", name: "vertex" },
];

/**
 * Newer versions record where their requests go. If a cloud provider has a custom URL, only the credential shows that
 * it is a cloud.
 */
export function readRoute({ provider, credential }: Fields): ProviderKind[] {
  const name = provider === "customEndpoint" && credential === "cloud" ? "cloud" : asText(provider);
  return name ? [{ kind: "provider", name, isGuess: false }] : [];
}

export function guessProvider(messageId: string): ProviderKind | undefined {
  const cloud = CLOUD_IDS.find(({ prefix }) => messageId.startsWith(prefix));
  return cloud && { kind: "provider", name: cloud.name, isGuess: true };
}
