import { statSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, PRIVATE_FILE, readText } from "./files.ts";
import { paths } from "./paths.ts";
import { writeFileSync } from "./retrying-fs.ts";

// An MCP server is told its session's id only when it starts, but /clear and /resume switch Claude Code to another
// session. So a hook saves the current id in a file named after Claude Code's process id.

export function noteLiveSession(session: string): void {
  const pid = Number(process.env.CLAUDE_PID);
  if (!pid) return;
  makeFolder(paths.injected);
  writeFileSync(pathOf(pid), session, { mode: PRIVATE_FILE });
}

export function findLiveSession(): string | undefined {
  const path = pathOf(process.ppid);
  // A file that is older than this server was left by an earlier process with the same id.
  const isOurs = (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > performance.timeOrigin;
  return (isOurs && readText(path)) || process.env.CLAUDE_CODE_SESSION_ID;
}

function pathOf(pid: number): string {
  return join(paths.injected, `process-${pid}`);
}
