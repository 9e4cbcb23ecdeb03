import { quoteCommand } from "../insight/errors/fix.ts";
import { findSightings, type Sighting } from "../insight/errors/sightings.ts";
import { joinFindings } from "../sessions/citation.ts";
import { UsageError } from "../system/errors.ts";
import { formatMoment } from "../system/time.ts";
import { indent, joinFacts } from "../text/layout.ts";
import { listSome } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import { keepFailure } from "../turns/errors/keep.ts";
import { signatureOf } from "../turns/errors/signature.ts";
import { FILTERS, readScope } from "./filters.ts";
import { count, defineOperation, words } from "./operation.ts";

const MAX_FILES = 4;

export default defineOperation({
  input: {
    text: words("text", "the error as it was printed, or a part of it"),
    ...FILTERS,
    limit: count("at most this many sessions", 5),
  },
  examples: ['error "address already in use"', 'error "$(npm run build 2>&1)" --project acme-api'],
  async run({ text, limit, ...filters }, caller) {
    const signature = signatureOf(keepFailure(text));
    if (!signature.replace(/<\w+>|[\s:]/g, ""))
      throw new UsageError("That is only an exit code, a path or a number. Give some words of the error.");
    return { signature, ...findSightings(caller.archive, signature, await readScope(filters, caller), limit) };
  },
  text({ signature, occurrences, more }, style) {
    if (occurrences.length === 0)
      return indent(`No earlier occurrence of "${signature}", so no fix seen. A shorter part may match.`, "", style);
    const findings = occurrences.map((each) => formatSighting(each, style));
    return joinFindings(findings, more, style);
  },
});

function formatSighting(sighting: Sighting, style: Style): string {
  const { pointer, project, branch, time, count, source, command, error, fix, changedAfter } = sighting;
  const head = joinFacts([
    formatMoment(Date.parse(time)),
    style.accent(project),
    branch,
    count > 1 && `${count} times`,
  ]);
  const verb = source === "failed" ? "failed" : "exited with 0 but printed";
  const after = changedAfter.length > 0 ? `; changed afterwards: ${listSome(changedAfter, MAX_FILES)}` : "";
  const lines = [
    `${command === null ? "In a prompt" : `${quoteCommand(command)} ${verb}`}: ${error}`,
    fix ? `${style.bold("Fix:")} ${fix.summary} (#${fix.message})` : `${style.bad("no fix seen")}${after}`,
    style.dim(pointer),
  ];
  return `${indent(head, "", style)}\n${indent(lines.join("\n"), "  ", style)}`;
}
