import { hostname } from "node:os";
import * as z from "zod/mini";
import { readText } from "./files.ts";
import { shortHash } from "./hash.ts";
import { readJsonFile } from "./json-file.ts";
import { paths } from "./paths.ts";
import { replaceFile } from "./replace-file.ts";
import { toIso } from "./time.ts";

export interface Identity {
  /** Marks the entries that this installation wrote, and may therefore rewrite. */
  machine: string;
  firstRun: number;
}

const storedIdentity = z.object({ machine: z.string(), firstRun: z.iso.datetime() });

/** Kept outside the archive, so that it outlives a rebuild. */
export function loadIdentity(): Identity {
  const stored = storedIdentity.safeParse(readJsonFile(paths.identity)).data;
  if (stored) return { machine: stored.machine, firstRun: Date.parse(stored.firstRun) };
  // Derived rather than random: someone who deletes our folder is still the author of their log.
  return { machine: shortHash([hostname(), readText("/etc/machine-id"), paths.claude].join()), firstRun: Date.now() };
}

export function keepIdentity({ machine, firstRun }: Identity): void {
  const text = `${JSON.stringify({ machine, firstRun: toIso(firstRun) }, null, 2)}\n`;
  if (readText(paths.identity) !== text) replaceFile(paths.identity, text);
}
