import type { Archive } from "../../lib/archive/archive.ts";
import { listSlotEvents } from "../../lib/archive/events.ts";
import { touchesProjects } from "../../lib/archive/hide.ts";
import { findEntryBefore } from "../../lib/archive/notes.ts";
import { getPlace } from "../../lib/archive/projects.ts";
import type { Slot } from "../../lib/archive/slots.ts";
import { writeDigest } from "../../lib/model/digest.ts";
import { quote } from "../../lib/model/reply.ts";
import { findHiddenFrom } from "../../lib/privacy/lists.ts";
import { shorten } from "../../lib/text/shorten.ts";

export const DIGEST_BYTES = 3600;
const PLACE_LENGTH = 100;
const PREVIOUS_LENGTH = 200;

/** What the model is shown of these slots, as entries numbered from 1. */
export function describeSlots(archive: Archive, slots: Slot[]): string {
  const privateOrExcluded = findHiddenFrom(archive, "otherProjects");
  const entries = slots.map((slot, index) => {
    const { label, branch, project } = getPlace(archive, slot.place);
    const previous = findPrevious(archive, slot, privateOrExcluded);
    const above = slots[index - 1];
    const follows = previous && above?.session === slot.session && above.from === previous.from;
    const before = follows ? `see entry ${index}` : previous && shorten(previous.text, PREVIOUS_LENGTH);
    const head = quote(`project: ${shorten(`${label} ${branch}`, PLACE_LENGTH)}${before ? `\nbefore: ${before}` : ""}`);
    const events = listSlotEvents(archive, slot).filter(
      ({ place }) => !privateOrExcluded.includes(project) || getPlace(archive, place).project === project,
    );
    const digest = writeDigest(events, DIGEST_BYTES - Buffer.byteLength(head));
    return `<entry n="${index + 1}">\n${head}\n${digest}\n</entry>`;
  });
  return entries.join("\n");
}

/** The session's entry before this slot, unless that is another project's or could tell of a private one. */
function findPrevious(archive: Archive, slot: Slot, privateOrExcluded: number[]): ReturnType<typeof findEntryBefore> {
  const { label, project } = getPlace(archive, slot.place);
  const otherPrivateOrExcluded = privateOrExcluded.filter((other) => other !== project);
  if (touchesProjects(archive, slot.session, otherPrivateOrExcluded)) return undefined;
  const earlier = findEntryBefore(archive, slot.session, slot.from);
  return earlier?.project === label ? earlier : undefined;
}
