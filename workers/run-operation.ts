import type { Caller, Operation } from "../lib/operations/operation.ts";
import { openArchiveFrom } from "../lib/privacy/open-from.ts";

/** Runs an operation for the command line or MCP. The latest turns are read first if it, or the caller, needs them. */
export async function runOperation(
  operation: Operation,
  input: Record<string, unknown>,
  asker: Omit<Caller, "archive">,
  always?: "recent",
): Promise<unknown> {
  const whose = always ?? (input.session === "current" ? "own" : operation.catchesUp?.(input));
  if (whose === "recent" || (whose && asker.session))
    await (await import("./ingest-recent-turns.ts")).ingestRecentTurns(asker.session, whose === "recent");
  const archive = openArchiveFrom(asker.cwd);
  try {
    return await operation.run(input, { ...asker, archive });
  } finally {
    archive.close();
  }
}
