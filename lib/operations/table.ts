import type { Operation } from "./operation.ts";

export interface Listing {
  group: string;
  summary: string;
  /** Only the operation that was asked for is ever loaded. */
  load(): Promise<{ default: Operation }>;
}

const FIND = "Find earlier work:";
const READ = "Read the log:";

/** Everything that can be asked of the archive. The command line and the MCP server are both made from this. */
export const OPERATIONS = {
  search: { group: FIND, summary: "find the sessions that answer a question", load: () => import("./search.ts") },
  sessions: { group: FIND, summary: "list sessions, the latest first", load: () => import("./sessions.ts") },
  show: { group: FIND, summary: "read one session", load: () => import("./show.ts") },
  standup: { group: READ, summary: "what was done, as markdown to paste", load: () => import("./standup.ts") },
  brief: { group: READ, summary: "where you left off", load: () => import("./brief.ts") },
  threads: { group: READ, summary: "work that ran over days, and where it stands", load: () => import("./threads.ts") },
  day: { group: READ, summary: "read a day's log", load: () => import("./day.ts") },
} satisfies Record<string, Listing>;
