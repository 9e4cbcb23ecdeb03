import { statSync } from "node:fs";
import { hostname } from "node:os";
import * as z from "zod/mini";
import { readText, stampOf } from "./files.ts";
import { shortHash } from "./hash.ts";
import { readJsonFile } from "./json-file.ts";
import { paths } from "./paths.ts";
import { replaceFile } from "./replace-file.ts";
import { toIso } from "./time.ts";

export interface Identity {
  /**
   * Marks the entries that this installation wrote, and may therefore rewrite. It is also its folder's name in an
   * export.
   */
  machine: string;
  /**
   * Distinguishes Claude Code's folder from a copy of it, and from the one on another computer with the same host name.
   */
  location: string;
  firstRun: number;
}

const storedIdentity = z.object({ machine: z.string(), location: z.optional(z.string()), firstRun: z.iso.datetime() });

let latest: { stamp: string; identity: Identity } | undefined;

/**
 * The identity is kept outside the archive, so that it survives a rebuild. A copy of the folder counts as a new
 * machine.
 */
export function loadIdentity(): Identity {
  // Every record of the journal names the machine, so the file is read again only when it has changed.
  const stamp = stampOf(paths.identity);
  if (!stamp) return readIdentity();
  if (latest?.stamp !== stamp) latest = { stamp, identity: readIdentity() };
  return latest.identity;
}

function readIdentity(): Identity {
  const stored = storedIdentity.safeParse(readJsonFile(paths.identity)).data;
  const derived = deriveIdentity(stored ? Date.parse(stored.firstRun) : Date.now());
  const isSame = stored && (stored.location ?? derived.location) === derived.location;
  return isSame ? { ...derived, machine: stored.machine } : derived;
}

/** The id is derived and not random, so that a user who deletes our data folder still owns the entries in their log. */
export function deriveIdentity(firstRun: number): Identity {
  const location = shortHash(
    [readText("/etc/machine-id"), statSync(paths.claude, { throwIfNoEntry: false })?.ino].join(),
  );
  return { machine: shortHash([hostname(), location].join()), location, firstRun };
}

export function keepIdentity(identity: Identity): void {
  const text = `${JSON.stringify({ ...identity, firstRun: toIso(identity.firstRun) }, null, 2)}\n`;
  if (readText(paths.identity) !== text) replaceFile(paths.identity, text);
}
