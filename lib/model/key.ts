import { checkSetting, findStoredSetting } from "../config.ts";
import { accountEnvironment, type CallMode } from "./environment.ts";

export type Vendor = "openai" | "gemini";

const VARIABLES: Record<Vendor, string> = { openai: "OPENAI_API_KEY", gemini: "GEMINI_API_KEY" };

export const KEY_FIX =
  "Run `ccrecall config set summaryKey KEY`. The worker uses a key from a variable only after you run `ccrecall install` in a shell that has it.";

/** The key for a call to `url`: our own variable, else config.json, else the vendor's variable. */
export function findKey(mode: CallMode, url: string, vendor?: Vendor): string | undefined {
  const own = readKey(accountEnvironment(mode, "own").CCRECALL_SUMMARY_KEY, "CCRECALL_SUMMARY_KEY");
  return own ?? findStoredSetting("summaryKey") ?? (vendor && findVendorKey(mode, url, vendor));
}

function findVendorKey(mode: CallMode, url: string, vendor: Vendor): string | undefined {
  const env = accountEnvironment(mode, vendor);
  // Other providers' keys are often kept in OPENAI_API_KEY, with their address beside it.
  const issuer = (vendor === "openai" && env.OPENAI_BASE_URL) || url;
  const isForUrl = URL.canParse(issuer) && new URL(issuer).origin === new URL(url).origin;
  return isForUrl ? readKey(env[VARIABLES[vendor]], VARIABLES[vendor]) : undefined;
}

function readKey(value: string | undefined, variable: string): string | undefined {
  return (value && checkSetting("summaryKey", value, variable)) || undefined;
}
