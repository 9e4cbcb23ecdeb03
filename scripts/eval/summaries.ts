import * as z from "zod/mini";
import type { SessionOverview } from "../../lib/sessions/overview.ts";
import { groupBy } from "../../lib/system/collections.ts";
import { readJsonLines } from "../../lib/system/json-file.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import { formatDate, MINUTE } from "../../lib/system/time.ts";
import { escapeInline } from "../../lib/text/markdown.ts";
import { formatSlotHeading } from "../../lib/timeline/heading.ts";

const SLOT = 15 * MINUTE;
const summarySchema = z.object({ session: z.string(), summary: z.string(), tags: z.array(z.string()) });

/** Writes each summary as a finished entry, in UTC, in the slot where its session starts. */
export function writeSummaries(config: string, file: string, sessions: SessionOverview[]): void {
  const entries = readJsonLines(file, summarySchema).flatMap(({ session, summary, tags }) => {
    const known = sessions.find((each) => each.session === session);
    if (!known) return [];
    const from = Math.floor(Date.parse(known.time) / SLOT) * SLOT;
    const heading = formatSlotHeading({ from, to: from + SLOT, offset: 0 }, "UTC");
    const text = `${heading}\n\n- **${known.project}** — ${escapeInline(summary)} <!-- session:${session} -->\n    - tags: ${escapeInline(tags.join(", "))}\n`;
    return [{ date: formatDate(from, 0), text }];
  });
  for (const [date, ofDay] of groupBy(entries, (entry) => entry.date)) {
    replaceFile(
      `${config}/work-timeline/${date}.md`,
      ofDay
        .map(({ text }) => text)
        .sort()
        .join("\n"),
    );
  }
}
