import { listSessionEvents, type StoredEvent, textOf } from "../archive/events.ts";
import { POSITIONS } from "../archive/ids.ts";
import { listSessionNotes } from "../archive/notes.ts";
import { describeSession } from "../insight/session-overview.ts";
import { speakerOf } from "../recall/hit.ts";
import { formatClock, formatMoment, toIso } from "../system/time.ts";
import { indent, joinFacts } from "../text/layout.ts";
import { countOf, shorten } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import { requireSession } from "./filters.ts";
import { count, defineOperation, words } from "./operation.ts";

const CONTEXT = 4;

export default defineOperation({
  input: {
    session: words("id", "the session; the start of its id will do"),
    around: count("only the messages around this one, as search numbers them"),
  },
  examples: ["show 1a2b3c4d"],
  run({ session: id, around }, caller) {
    const session = requireSession(id, caller);
    const events = listSessionEvents(caller.archive, session.id);
    const middle = events.findIndex((event) => event.id % POSITIONS === around);
    const shown =
      middle >= 0
        ? events.slice(Math.max(0, middle - CONTEXT), middle + CONTEXT + 1)
        : events.filter((event) => !event.subagent && event.kind !== "tool");
    return {
      ...describeSession(caller.archive, session),
      entries: listSessionNotes(caller.archive, session.id).map(({ from, text }) => ({
        time: toIso(from),
        summary: text,
      })),
      messages: shown.map(describeMessage),
    };
  },
  text(session, style) {
    const head = [
      style.bold(session.title),
      joinFacts([
        session.project && style.accent(session.project),
        session.branch,
        formatMoment(Date.parse(session.time)),
        countOf(session.prompts, "prompt"),
      ]),
      style.dim(session.resume ?? session.session),
    ];
    const log = session.entries.map(({ time, summary }) =>
      indent(summary, "       ", style, `${formatClock(Date.parse(time))}  `),
    );
    return [head.join("\n"), log.join("\n"), ...session.messages.map((message) => formatMessage(message, style))].join(
      "\n\n",
    );
  },
});

interface Message {
  message: number;
  time: string;
  from: string;
  text: string;
  output: string | null;
}

function describeMessage(event: StoredEvent): Message {
  return {
    message: event.id % POSITIONS,
    time: toIso(event.time),
    from: speakerOf(event),
    text: textOf(event),
    output: event.output,
  };
}

function formatMessage({ message, time, from, text, output }: Message, style: Style): string {
  const head = `${style.bold(from)} ${style.dim(`${formatClock(Date.parse(time))} #${message}`)}`;
  return `${head}\n${indent(output ? `${text}\n→ ${shorten(output, 400)}` : text, "  ", style)}`;
}
