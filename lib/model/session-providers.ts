import { appendFileSync } from "node:fs";
import { PRIVATE_FILE, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";

// Which provider each session ran under, as hooks saw it. No transcript says so, so it must outlive the archive.

export function noteProvider(session: string, provider: string): void {
  const line = `${provider} ${session}\n`;
  if (!readText(paths.sessionProviders)?.includes(line))
    appendFileSync(paths.sessionProviders, line, { mode: PRIVATE_FILE });
}

/** By session. One that was resumed under another provider belongs to neither. */
export function readProviders(): Map<string, string> {
  const providers = new Map<string, string>();
  for (const [, provider = "", session = ""] of readText(paths.sessionProviders)?.matchAll(/^(\S+) (.+)$/gm) ?? []) {
    providers.set(session, (providers.get(session) ?? provider) === provider ? provider : "mixed");
  }
  return providers;
}
