import { sum, unique } from "../../system/collections.ts";
import { formatDuration, formatMoment, SECOND } from "../../system/time.ts";
import { indent, joinFacts } from "../../text/layout.ts";
import { countOf, listSome } from "../../text/shorten.ts";
import type { Style } from "../../text/style.ts";
import type { Evidence } from "./evidence.ts";
import type { Finding, Report } from "./report.ts";

const MAX_FINDINGS = 8;
const MAX_PROJECTS = 3;

export function formatReport(report: Report, style: Style): string {
  if (report.sessions.length === 0) return "No sessions found. `ccrecall sync` reads any that are new.";
  const sections = Object.entries({
    "Largest waste of time": report.waste ? [report.waste] : [],
    "Retry loops": report.loops,
    "Claims of success that you contradicted": report.contradictions,
    "Your corrections": report.corrections,
    "Errors by kind": report.errors,
    "Across sessions": report.recurring,
    "The model's analysis": report.reading ?? [],
  })
    .filter(([, findings]) => findings.length > 0)
    .map(([title, findings]) => formatSection(title, findings, style));
  const body = sections.length > 0 ? sections : ["No errors, retry loops, corrections or contradicted claims found."];
  return [formatHead(report, style), ...body].join("\n\n");
}

export function formatEvidence(evidence: Evidence[], style: Style): string {
  return evidence.map(({ quote, pointer }) => `${indent(quote, "    ", style)}\n    ${style.dim(pointer)}`).join("\n");
}

function formatHead({ sessions, workSeconds, errors }: Report, style: Style): string {
  const only = sessions.length === 1 ? sessions[0] : undefined;
  const facts = joinFacts([
    only?.id,
    listSome(unique(sessions.flatMap(({ project }) => project ?? [])), MAX_PROJECTS),
    only && formatMoment(Date.parse(only.time)),
    `${formatDuration(workSeconds * SECOND)} of work`,
    countOf(
      sum(errors, ({ count }) => count),
      "failed call",
    ),
  ]);
  return `${style.bold(indent(only?.title ?? countOf(sessions.length, "session"), "", style))}\n${indent(facts, "", style)}`;
}

function formatSection(title: string, findings: Finding[], style: Style): string {
  const shown = findings
    .slice(0, MAX_FINDINGS)
    .map(({ summary, evidence }) => `${indent(summary, "  ", style, "- ")}\n${formatEvidence(evidence, style)}`);
  const rest = findings.length - shown.length;
  return [style.bold(title), ...shown, ...(rest > 0 ? [style.dim(`${rest} more with --json.`)] : [])].join("\n");
}
