import { join } from "node:path";
import { listFolder, makeFolder, PRIVATE_FILE, readText } from "./files.ts";
import { shortHash } from "./hash.ts";
import { paths } from "./paths.ts";
import { renameSync, rmSync, writeFileSync } from "./retrying-fs.ts";

/** A hook's message to the worker that a session is active. */
export interface Notice {
  transcript: string;
  /** The fingerprint of the provider that the session's own requests go to. */
  provider: string;
}

export function postNotice({ transcript, provider }: Notice): void {
  const path = join(paths.inbox, shortHash(provider + transcript));
  const draft = `${path}.${process.pid}`;
  makeFolder(paths.inbox);
  writeFileSync(draft, `${provider}\n${transcript}`, { mode: PRIVATE_FILE });
  renameSync(draft, `${path}.notice`);
}

export function readNotices(): (Notice & { discard(): void })[] {
  return listFolder(paths.inbox)
    .filter((name) => name.endsWith(".notice"))
    .map((name) => {
      const path = join(paths.inbox, name);
      const [provider = "", transcript = ""] = readText(path)?.split("\n") ?? [];
      return { provider, transcript, discard: () => rmSync(path, { force: true }) };
    });
}
