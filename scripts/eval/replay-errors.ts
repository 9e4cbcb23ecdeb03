import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Archive } from "../../lib/archive/archive.ts";
import { listSessionEvents } from "../../lib/archive/events.ts";
import { listSequel } from "../../lib/archive/failures.ts";
import { sessionOfRow } from "../../lib/archive/ids.ts";
import { openForWriting } from "../../lib/archive/open-for-writing.ts";
import { getPlace } from "../../lib/archive/projects.ts";
import { EVERYTHING } from "../../lib/archive/scope.ts";
import { listSessions } from "../../lib/archive/sessions.ts";
import { presentFix } from "../../lib/hooks/answer-failure.ts";
import { describeFix, FIX_SPAN, findFix, nameCall, quoteCommand } from "../../lib/insight/errors/fix.ts";
import { findKnownFix } from "../../lib/insight/errors/known-fix.ts";
import { findTellingLine, signatureOf } from "../../lib/turns/errors/signature.ts";
import { BUILT_CLI } from "../bench/subject.ts";
import { createScratchHome } from "../scratch-home.ts";

const projects = resolve(process.argv[2] ?? "", "projects");
if (!existsSync(projects)) {
  console.error("Usage: npx tsx scripts/eval/replay-errors.ts DIR\nDIR holds Claude Code's projects/ folder.");
  process.exit(2);
}

const home = createScratchHome();
try {
  cpSync(projects, join(home.config, "projects"), { recursive: true });
  await home.run(["node", BUILT_CLI, "sync", "--no-llm"]);
  replay(openForWriting(join(home.config, "ccrecall/archive.db")));
} finally {
  await home.remove();
}

/** Prints what the hook would have said to each failure from what was known by then, and what the session did. */
function replay(archive: Archive): void {
  const failures = listSessions(archive, EVERYTHING, Number.MAX_SAFE_INTEGER)
    .flatMap(({ id }) => listSessionEvents(archive, id))
    .filter(({ outcome, action, tool }) => outcome === "failed" && (action === "run" || tool?.startsWith("mcp__")))
    .sort((a, b) => a.time - b.time);
  const said = new Set<string>();
  for (const failure of failures) {
    const error = failure.output ?? "";
    const session = sessionOfRow(failure.id);
    const topic = `${session} ${signatureOf(error)}`;
    const scope = { from: 0, to: failure.time, projects: [getPlace(archive, failure.place).project] };
    const known = findKnownFix(archive, error, scope, session);
    if (!known || said.has(topic)) continue;
    said.add(topic);
    const actual = findFix(failure, listSequel(archive, failure.id, FIX_SPAN));
    console.log(`${said.size}. ${quoteCommand(nameCall(failure))}: ${findTellingLine(error)}`);
    console.log(`${presentFix(archive, known)}\nThe session itself: ${actual ? describeFix(actual) : "no fix seen"}\n`);
  }
  console.log(`${said.size} injections for ${failures.length} failed calls.`);
}
