import type { Archive } from "../../archive/archive.ts";
import { listEntriesWith } from "../../archive/entries.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import type { Note } from "../../archive/notes.ts";
import { EVERYTHING } from "../../archive/scope.ts";
import { FINDING_LINES, type Finding, type Findings } from "../../events/findings.ts";
import { formatDate } from "../../system/time.ts";
import { listLoggedDecisions } from "../../timeline/decisions.ts";

/** A decision, rule, open point or fix of an entry, in the words in which it is quoted. */
interface QuotedFinding {
  text: string;
  /** The number of the message that it cites. */
  message: number;
  isOverruled: boolean;
}

export function quoteFindings(archive: Archive, note: Note): QuotedFinding[] {
  const { decisions = [], rules = [], errors = [], open = [] }: Partial<Findings> = JSON.parse(note.typed ?? "{}");
  const quote = (text: string, { message }: Finding, isOverruled = false): QuotedFinding => ({
    text,
    message: Number(message),
    isOverruled,
  });
  return [
    ...decisions.map((decision) => {
      const { text, why, over, by } = decision;
      const overruled = findOverruling(archive, note, decision);
      const label = `${overruled ? `overruled on ${formatDate(overruled)}, ` : ""}decision${by && ` (${by})`}`;
      const parts = [`${label}: ${text}`, why && `why: ${why}`, over && `over: ${over}`];
      return quote(parts.filter(Boolean).join(" · "), decision, overruled !== undefined);
    }),
    ...rules.map((rule) => quote(`rule: ${rule.text}`, rule)),
    ...errors.map((error) => quote(`error: ${error.text}${error.fix && ` · fix: ${error.fix}`}`, error)),
    ...open.map((point) => quote(`left open: ${point.text}`, point)),
  ];
}

/** An entry's details without the lines that `quoteFindings` gives. */
export function omitFindings({ details, typed }: Note): string {
  const isFinding = (line: string): boolean =>
    Object.values(FINDING_LINES).some(({ label, read }) => line.startsWith(`${label}: `) && read(line).length > 0);
  return typed
    ? details
        .split("\n")
        .filter((line) => !isFinding(line))
        .join("\n")
    : details;
}

/** When a later decision overruled this one. */
function findOverruling(archive: Archive, note: Note, { text }: Finding): number | undefined {
  const decisions = listLoggedDecisions(listEntriesWith(archive, ["decisions"], { ...EVERYTHING, from: note.from }));
  return decisions.find(
    (each) => each.text === text && each.entry.session === sessionOfRow(note.id) && each.entry.from === note.from,
  )?.overruledBy?.entry.from;
}
