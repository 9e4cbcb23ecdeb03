import { formatCited, joinFindings } from "../insight/citation.ts";
import { type FileVisit, traceFile } from "../insight/file-history.ts";
import { countOf, listSome } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import { FILTERS, readScope } from "./filters.ts";
import { count, defineOperation, words } from "./operation.ts";

const MAX_LISTED = 3;

export default defineOperation({
  input: {
    path: words("path", "from the current folder, absolute, or just the file's name"),
    ...FILTERS,
    limit: count("at most this many sessions", 10),
  },
  examples: ["file src/tax.ts", 'file package.json --project acme-api --since "last month"'],
  async run({ path, limit, ...filters }, caller) {
    return traceFile(caller.archive, { path, cwd: caller.cwd, scope: await readScope(filters, caller), limit });
  },
  text({ sessions, more }, style) {
    if (sessions.length === 0)
      return "No session read or changed that file. Edits made by shell commands are not seen.";
    return joinFindings(
      sessions.map((visit) => formatVisit(visit, style)),
      more,
      style,
    );
  },
});

function formatVisit(visit: FileVisit, style: Style): string {
  const { paths, changes, reads, why, commits } = visit;
  const times = changes > 0 ? countOf(changes, "edit") : countOf(reads, "time");
  const subjects = commits.map(({ hash, subject }) => `${hash} ${subject}`);
  return formatCited(
    visit,
    [
      [changes > 0 ? "changed" : "read", `${listSome(paths, MAX_LISTED)} (${times})`],
      ...why.map((prompt): [string, string] => ["why", prompt]),
      ["then committed", listSome(subjects, MAX_LISTED, "; ")],
    ],
    style,
  );
}
