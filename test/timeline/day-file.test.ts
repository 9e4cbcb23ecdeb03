import fc from "fast-check";
import { expect, test } from "vitest";
import { createFacts } from "../../lib/events/entry-facts.ts";
import { dropInvisible } from "../../lib/text/invisible.ts";
import { oneLine } from "../../lib/text/shorten.ts";
import { formatDayFile, listEntries, parseDayFile } from "../../lib/timeline/day-file.ts";
import { addEntry } from "../../lib/timeline/edit-day.ts";
import { formatEntry } from "../../lib/timeline/entry.ts";
import { maskMarkdown } from "../../lib/timeline/redact-files.ts";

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
      if (!words.includes("`")) expect(ours[0].headline).toBe(oneLine(dropInvisible(`x${words}`)));
    }),
    SEEDED,
  );
});

test("facts come back under their own kind, whatever they say", () => {
  const text = fc
    .tuple(fc.constantFrom("commit: `1a2b3c4` ", "files: ", "tags: ", "x"), markdown)
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, text, (prompt, subject, command) => {
      const day = parseDayFile("2026-03-02", "", "UTC");
      const given = {
        prompts: [{ clock: "12:00", text: prompt }],
        commits: [{ hash: "abc1234", subject }],
        failing: [command],
      };
      addEntry(day, slot, format("x", "s", given));
      const [{ facts, edited }] = listEntries(parseDayFile("2026-03-02", formatDayFile(day), "UTC"));
      expect(edited).toBe(false);
      expect(facts).toMatchObject(
        createFacts({ prompts: [{ clock: "12:00" }], commits: [{ hash: "abc1234" }], failing: [expect.any(String)] }),
      );
    }),
    SEEDED,
  );
});

test("a comment that only begins like a marker is masked like any other text", () => {
  const marker = "<!-- session:walrus slot:20260302T1200Z/15 by:m src:reply n:1 h:abc -->";
  const mask = (text) => text.replaceAll("walrus", "…");
  expect(maskMarkdown(`${marker}\n<!-- session: ask the walrus -->`, mask)).toBe(
    `${marker}\n<!-- session: ask the … -->`,
  );
});
