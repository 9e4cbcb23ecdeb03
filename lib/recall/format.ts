import { basename } from "node:path";
import { labelOfAgent } from "../sources/agents.ts";
import { ownCommand } from "../system/own-command.ts";
import { formatDate, formatMoment } from "../system/time.ts";
import { indent, joinFacts } from "../text/layout.ts";
import { shorten } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import type { Excerpt } from "./excerpts/excerpt.ts";
import type { Hit } from "./hit.ts";

// The text form of hits, which the prompt hook, the command line and MCP share.

const NAME_LENGTH = 60;
const LINE_LENGTH = 300;
const MISSING_WORDS_SHOWN = 5;
/** A line drawn with characters says nothing by its length. */
const RULE = /([─━⎯═=-])\1{7,}/g;

/** A heading, and under it the excerpts. Only a heading begins at the margin, so no quoted text can pass for one. */
export function formatHit(hit: Hit, style: Style): string {
  return [`- ${formatHeading(hit, style)}`, ...hit.excerpts.map((excerpt) => formatExcerpt(excerpt, style))].join("\n");
}

/** The heading and the best of the hit, on one line. A prompt shares the line with its answer. */
export function formatHitBriefly(hit: Hit, style: Style, length: number = LINE_LENGTH): string {
  const later = hit.from === "user" ? hit.excerpts.filter(({ message }) => (message ?? 0) > (hit.message ?? 0)) : [];
  const answer = later.find(({ from }) => from === "agent");
  const text = answer ? `${shorten(hit.snippet, Math.floor(length / 3))} → ${answer.text}` : hit.snippet;
  const quote = `${style.dim(`${nameSpeaker(hit)}:`)} ${shorten(text, length)}`;
  return indent(`${formatHeading(hit, style)} · ${quote}`, "  ", style, "- ");
}

export function formatHeading(hit: Hit, style: Style): string {
  const { project, branch, agent, id, file, earlier } = hit;
  return joinFacts([
    style.bold(formatWhen(hit)),
    project && style.accent(shorten(project, NAME_LENGTH)),
    branch && shorten(branch, NAME_LENGTH),
    labelOfAgent(agent),
    id ? `ID ${id}` : file,
    earlier && style.bad("earlier"),
  ]);
}

export function formatExcerpt(excerpt: Excerpt, style: Style): string {
  const { context, isCode, text } = excerpt;
  const label = style.dim(`${nameSpeaker(excerpt)}${context ? ` (${context})` : ""}:`);
  const lines = highlight(excerpt, style)
    .replace(RULE, "$1$1$1")
    .split(/\n\s*\n|\n/);
  if (!isCode) return indent(`${label} ${lines.join("\n")}`, "    ", style, "  ");
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return [`  ${label}`, ...[fence, ...lines, fence].map((line) => `    ${line}`)].join("\n");
}

/** The command that reads on. */
export function formatPointer({ kind, id, message, file }: Hit): string {
  if (kind === "remembered") return `${ownCommand()} remember --list`;
  if (id) return `${ownCommand()} show ${id}${message === null ? "" : ` --around ${message}`}`;
  return `${ownCommand()} ${kind === "thread" ? "threads" : "day"} ${basename(file ?? "", ".md")}`;
}

/** Search goes by words, so finding nothing proves nothing. `where` narrows "matched", as in " in this repository". */
export function formatDoubt(missing: string[], where = ""): string {
  const words = shorten(missing.slice(0, MISSING_WORDS_SHOWN).join(", "), 120);
  return `Nothing${where} matched closely${words && ` (not found: ${words})`}. The work may be recorded in other words: search in the technical terms that it would have used before you conclude anything.`;
}

function nameSpeaker({ message, from }: Pick<Excerpt, "message" | "from">): string {
  return message === null ? from : `#${message} ${from}`;
}

function highlight({ text, highlights }: Excerpt, style: Style): string {
  return highlights.reduceRight(
    (marked, [from, to]) => marked.slice(0, from) + style.match(marked.slice(from, to)) + marked.slice(to),
    text,
  );
}

/** A day's summary and the notes beside it belong to their file's date, whatever the zone is now. */
function formatWhen({ kind, time, file }: Hit): string {
  if (kind === "remembered") return formatDate(Date.parse(time));
  return (kind === "day" || kind === "note") && file ? file.slice(0, 10) : formatMoment(Date.parse(time));
}
