import type { Excerpt } from "../recall/excerpts/excerpt.ts";
import { formatDoubt, formatHit, formatHitBriefly, formatPointer } from "../recall/format.ts";
import type { Hit } from "../recall/hit.ts";
import type { Findings } from "../recall/search.ts";
import { ownCommand } from "../system/own-command.ts";
import { PLAIN } from "../text/style.ts";
import { frame, type Piece } from "./frame.ts";
import type { Reply } from "./run-hook.ts";

const MAX_LENGTH = 4000;
const MAX_RESUME_LENGTH = 160;
const NEAREST = 3;
/** The characters that the entries of a listing share. */
const LISTING_ROOM = 2400;
const OPENING = "From the user's earlier sessions, found by ccrecall for this prompt.";

/** What a question gets, and why. */
export interface Answer extends Reply {
  reason: string;
}

/** Nothing is said twice in a session. What is left of an answer whose best part was given is not worth giving. */
export function presentHits(hits: Hit[], wasSaid: (topic: string) => boolean, mayBeMore: boolean): Answer {
  const isListing = hits[0]?.score === undefined;
  const isSaid = (excerpt: Excerpt): boolean => topicsOf(excerpt).every(wasSaid);
  const fresh = hits
    .map((hit) => ({ ...hit, excerpts: hit.excerpts.filter((excerpt) => !isSaid(excerpt)) }))
    .filter(({ excerpts }) => excerpts.length > 0);
  const [first] = fresh;
  const best = hits.find(({ kind }) => kind !== "remembered");
  const hasBestPart =
    isListing || first?.kind === "remembered" || first?.excerpts.some(({ message }) => message === best?.message);
  const lead = fresh.find(({ kind }) => kind !== "remembered") ?? first;
  if (!lead || !hasBestPart) return silence("This session has been given these hits already.");

  const pieces = fresh.map((hit) =>
    (isListing ? formatHitBriefly(hit, PLAIN, Math.floor(LISTING_ROOM / fresh.length)) : formatHit(hit, PLAIN)).split(
      "\n",
    ),
  );
  const more = mayBeMore ? `There may be more: ${ownCommand()} day DATE has a whole day. ` : "";
  const resume = lead.resume && lead.resume.length < MAX_RESUME_LENGTH ? [`To resume the first: ${lead.resume}`] : [];
  const { text, used } = frame(OPENING, [...pieces, resume], `${more}To read on: ${formatPointer(lead)}`, MAX_LENGTH);
  const given = fresh.filter((_, index) => used.includes(pieces[index] as Piece));
  const topics = given.flatMap(({ excerpts }) => excerpts.flatMap(topicsOf));
  return { injection: text, topics, reason: "The log has an answer." };
}

export function presentDoubt(question: string, { missing, hits }: Findings, isThisRepositoryOnly: boolean): Answer {
  const doubt = formatDoubt(missing, isThisRepositoryOnly ? " in this repository" : "");
  const nearest = hits.slice(0, NEAREST).map((hit) => [formatHitBriefly(hit, PLAIN)]);
  const closing = `To search: the recall skill, or ${ownCommand()} search "WORDS" --or "OTHER WORDS"`;
  const pieces = [[nearest.length > 0 ? `${doubt} The nearest, which may be unrelated:` : doubt], ...nearest];
  const { text } = frame("ccrecall searched the user's earlier sessions for this prompt.", pieces, closing, MAX_LENGTH);
  return { injection: text, topics: [question], reason: "Nothing matches it closely." };
}

export function silence(reason: string): Answer {
  return { topics: [], reason };
}

/** Line by line, since another question may cut the same message in other places. */
function topicsOf({ time, text }: Excerpt): string[] {
  return text.split("\n").map((line) => `${time} ${line}`);
}
