import type { Caller } from "../../lib/operations/operation.ts";

/** The folder that the command runs in and, when an agent runs it, that agent's session. */
export function findAsker(): Omit<Caller, "archive"> {
  return { cwd: process.cwd(), session: process.env.CLAUDE_CODE_SESSION_ID };
}
