import { readJournal } from "../journal/read.ts";
import { appendJournal } from "../journal/write.ts";

// The hooks record which provider each session ran under. That is kept in the journal, because a transcript shows at
// most the kind of provider, so it could not be recovered if the archive were lost.

export function noteProvider(session: string, provider: string): void {
  if (!readJournal("provider").some((known) => known.session === session && known.provider === provider))
    appendJournal({ kind: "provider", session, provider });
}

/** Each session's provider. A session that was resumed under another provider is `mixed`, which matches neither. */
export function readProviders(): Map<string, string> {
  const providers = new Map<string, string>();
  for (const { session, provider } of readJournal("provider"))
    providers.set(session, (providers.get(session) ?? provider) === provider ? provider : "mixed");
  return providers;
}
