import fc from "fast-check";
import { expect, test } from "vitest";
import { createFacts } from "../../lib/events/entry-facts.ts";
import { oneLine } from "../../lib/text/shorten.ts";
import { formatDayFile, listEntries, parseDayFile } from "../../lib/timeline/day-file.ts";
import { addEntry } from "../../lib/timeline/edit-day.ts";
import { formatEntry } from "../../lib/timeline/entry.ts";

const SEEDED = { seed: 7, numRuns: 400 };
const PIECES = [
  "## 10:00–10:15",
  "## 🧠 Daily Summary",
  "- **a** — b",
  "    - tags: c",
  "---",
  "---js",
  "```",
  "<!--",
  "-->",
  "session:x",
  "\n",
  "\r\n",
  "\uFEFF",
  " ",
  "`",
  "\\",
  "*",
  "_",
  "&lt;",
  "<",
  "[",
  "한",
];
const markdown = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string()), { maxLength: 30 })
  .map((pieces) => pieces.join(""));
const slot = { from: Date.parse("2026-03-02T12:00Z"), to: Date.parse("2026-03-02T12:15Z"), offset: 0 };
const format = (headline, session, facts) =>
  formatEntry(
    { project: "p", branch: "b", headline, source: "model", facts: createFacts(facts) },
    { ...slot, session, machine: "m", events: 1 },
  );

test("any text is written back exactly", () => {
  fc.assert(
    fc.property(markdown, (text) => formatDayFile(parseDayFile("2026-03-02", text, "UTC")) === text),
    SEEDED,
  );
});

test("an entry added to any file is found again, unedited, whatever it says", () => {
  fc.assert(
    fc.property(markdown, markdown, markdown, (text, words, session) => {
      const day = parseDayFile("2026-03-02", text, "UTC");
      addEntry(day, slot, format(`x${words}`, `s${session}`));
      const ours = listEntries(parseDayFile("2026-03-02", formatDayFile(day), "UTC")).filter(({ stamp }) => stamp);
      expect(ours).toMatchObject([{ session: `s${session}`, edited: false, from: slot.from }]);
      if (!words.includes("`")) expect(ours[0].headline).toBe(oneLine(`x${words}`));
    }),
    SEEDED,
  );
});
