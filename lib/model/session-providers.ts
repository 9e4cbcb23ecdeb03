import { readJournal } from "../journal/read.ts";
import { appendJournal } from "../journal/write.ts";

// Which provider each session ran under, as hooks saw it. A transcript shows at most its kind, so it must outlive the archive.

export function noteProvider(session: string, provider: string): void {
  if (!readJournal("provider").some((known) => known.session === session && known.provider === provider))
    appendJournal({ kind: "provider", session, provider });
}

/** By session. One that was resumed under another provider belongs to neither. */
export function readProviders(): Map<string, string> {
  const providers = new Map<string, string>();
  for (const { session, provider } of readJournal("provider"))
    providers.set(session, (providers.get(session) ?? provider) === provider ? provider : "mixed");
  return providers;
}
