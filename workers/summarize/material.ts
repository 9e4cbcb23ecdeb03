import type { Archive } from "../../lib/archive/archive.ts";
import { touchesProjects } from "../../lib/archive/hide.ts";
import { findEntryBefore } from "../../lib/archive/notes.ts";
import { getPlace } from "../../lib/archive/projects.ts";
import type { Slot } from "../../lib/archive/slots.ts";
import { type NumberedDigest, writeNumberedDigest } from "../../lib/model/digest.ts";
import type { Model } from "../../lib/model/model.ts";
import { quote } from "../../lib/model/reply.ts";
import { findHiddenFrom } from "../../lib/privacy/lists.ts";
import { shorten } from "../../lib/text/shorten.ts";
import { relateDecisions } from "./related-decisions.ts";
import { listStretchEvents, type Stretch } from "./stretches.ts";

const DIGEST_BYTES = 2950;
/** For several slots that share one summary. */
const LONG_DIGEST_BYTES = 4400;
const PLACE_LENGTH = 100;
const PREVIOUS_LENGTH = 200;

/** One entry as it is shown to the model. Message numbers are unique within a call. */
export interface ShownEntry extends NumberedDigest {
  session: number;
  project: number;
  /** The related decisions from other entries that are shown with it, by number. */
  onRecord: Map<number, string>;
}

/** What the model is shown of these slots. */
export function showSlots(archive: Archive, model: Model, slots: Stretch[]): ShownEntry[] {
  const privateOrExcluded = findHiddenFrom(archive, "otherProjects");
  const findRelated = relateDecisions(archive, model);
  let next = 1;
  return slots.map((slot, index) => {
    const { label, branch, project } = getPlace(archive, slot.place);
    const previous = slot.span ? undefined : findPrevious(archive, slot, privateOrExcluded);
    const above = slots[index - 1];
    const follows = previous && above?.session === slot.session && above.from === previous.from;
    const before = follows ? `see entry ${index}` : previous && shorten(previous.text, PREVIOUS_LENGTH);
    const events = listStretchEvents(archive, slot).filter(
      ({ place }) => !privateOrExcluded.includes(project) || getPlace(archive, place).project === project,
    );
    const onRecord = new Map(findRelated(project, slot, events).map((text) => [next++, text]));
    const head = quote(
      [
        `project: ${shorten(`${label} ${branch}`, PLACE_LENGTH)}`,
        ...(before ? [`before: ${before}`] : []),
        ...[...onRecord].map(([number, text]) => `decision on record [${number}]: ${shorten(text, PLACE_LENGTH)}`),
      ].join("\n"),
    );
    const { text, messages } = writeNumberedDigest(events, sizeDigest(slot) - Buffer.byteLength(head), next);
    next += messages.size;
    return { session: slot.session, project, text: `${head}\n${text}`, messages, onRecord };
  });
}

export function sizeDigest({ span }: Stretch): number {
  return span ? LONG_DIGEST_BYTES : DIGEST_BYTES;
}

/** The entries are numbered from 1. */
export function formatEntries(shown: ShownEntry[]): string {
  return shown.map(({ text }, index) => `<entry n="${index + 1}">\n${text}\n</entry>`).join("\n");
}

/** The session's entry before this slot, unless it belongs to another project or could reveal a private one. */
function findPrevious(archive: Archive, slot: Slot, privateOrExcluded: number[]): ReturnType<typeof findEntryBefore> {
  const { label, project } = getPlace(archive, slot.place);
  const otherPrivateOrExcluded = privateOrExcluded.filter((other) => other !== project);
  if (touchesProjects(archive, slot.session, otherPrivateOrExcluded)) return undefined;
  const earlier = findEntryBefore(archive, slot.session, slot.from);
  return earlier?.project === label ? earlier : undefined;
}
