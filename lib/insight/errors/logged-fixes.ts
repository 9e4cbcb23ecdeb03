import type { Archive } from "../../archive/archive.ts";
import { listEntriesWith } from "../../archive/entries.ts";
import type { Scope } from "../../archive/scope.ts";
import type { Citation } from "../../sessions/citation.ts";
import { citeFinding } from "../../sessions/cite-finding.ts";
import { generalize } from "../../turns/errors/signature.ts";

/** A shorter message, such as "failed", is a part of too many others. */
const SHORTEST_PART = 20;

/** An `error:` line of the log. */
export interface LoggedFix extends Citation {
  error: string;
  fix: string;
}

/** The lines about an error with this signature, the latest first. One may quote more of it, or less. */
export function findLoggedFixes(archive: Archive, signature: string, scope: Scope, limit: number): LoggedFix[] {
  const isSame = (error: string): boolean =>
    error.includes(signature) || (error.length >= SHORTEST_PART && signature.includes(error));
  return listEntriesWith(archive, ["errors"], scope)
    .flatMap((entry) => entry.facts.errors.map((finding) => ({ entry, finding })))
    .filter(({ finding }) => finding.fix && isSame(generalize(finding.text)))
    .reverse()
    .slice(0, limit)
    .map(({ entry, finding }) => ({ ...citeFinding(archive, entry, finding), error: finding.text, fix: finding.fix }));
}
