import type { Archive } from "../../lib/archive/archive.ts";
import { findFirstPrompt } from "../../lib/archive/events.ts";
import { setMark } from "../../lib/archive/marks.ts";
import { hasPromptElsewhere, saveMistakes } from "../../lib/archive/mistakes.ts";
import { findSession } from "../../lib/archive/sessions.ts";
import type { EventMeta, Original } from "../../lib/events/event.ts";
import { readJournal, readKeys } from "../../lib/journal/read.ts";
import { getForgotten } from "../../lib/redact/forgotten.ts";
import { redact } from "../../lib/redact/redact.ts";
import { type SourcedTranscript, sourceOf } from "../../lib/sources/sources.ts";
import { remember } from "../../lib/system/collections.ts";
import { hashNumber } from "../../lib/system/hash.ts";
import { type Condensed, isDraft } from "./condense.ts";

/** `erase`: it is not stored, and is taken out if it once was. `leave`: it is neither stored nor taken out. */
type Verdict = "store" | "leave" | "erase";
type Meta = Partial<EventMeta>;

/**
 * Returns the events that are to be stored: all but housekeeping, and copies whose original is known or may be forgotten.
 * An earlier version stored those too, so they are listed for erasing, unless they may be all that is left of the work.
 */
export function sortOutCopies(archive: Archive, transcript: SourcedTranscript, events: Condensed[]): Condensed[] {
  const verdicts = new Map<string | undefined, Verdict>();
  const judge = (event: Condensed): Verdict => {
    const { isNotWork, copyOf } = event as Meta;
    if (isNotWork) return "erase";
    if (!copyOf) return "store";
    const verdict = remember(verdicts, copyOf.session, () =>
      copyOf.session ? judgeReplay(archive, transcript, copyOf.session, copyOf) : judgeImport(archive, events),
    );
    // Several forks may repeat one request, and their copies cannot be told apart.
    return verdict === "store" && event.kind === "usage" ? "leave" : verdict;
  };
  const mistakes = events
    .filter((event) => judge(event) === "erase")
    .map((event) => hashNumber((event as EventMeta).id));
  if (mistakes.length > 0) saveMistakes(archive, mistakes);
  if ([...verdicts.values()].some((verdict) => verdict !== "erase")) setMark(archive, "orphanedCopies", "yes");
  return events.filter((event) => judge(event) === "store");
}

function judgeReplay(
  archive: Archive,
  transcript: SourcedTranscript,
  parent: string,
  { started = 0 }: Original,
): Verdict {
  const { sessions, titles, before } = getForgotten();
  if (sessions.has(parent) || titles.has(parent)) return "erase";
  // A subagent's events are stored in its parent's session, so only a prompt shows that the parent itself was read.
  const stored = findSession(archive, parent);
  if (stored && findFirstPrompt(archive, stored.id)) return "erase";
  const onDisk = sourceOf(transcript).findAll();
  if (onDisk.some(({ path }) => path.includes(parent))) return "erase";
  return started < before || readKeys("off").has(parent) ? "leave" : "store";
}

/** An import does not name its original, which is known by its prompts. The journal has none of what was forgotten. */
function judgeImport(archive: Archive, events: Condensed[]): Verdict {
  const prompts = events.filter(isDraft).filter(({ kind, copyOf }) => kind === "prompt" && copyOf && !copyOf.session);
  const known = prompts.filter(({ cwd = "", text }) => hasPromptElsewhere(archive, redact(cwd), text));
  if (known.length > prompts.length / 2) return "erase";
  const hasForgotten = readJournal("forget").some(({ repairs, redacts }) => !repairs && !redacts);
  return prompts.length === 0 || hasForgotten || readKeys("off").size > 0 ? "leave" : "store";
}
