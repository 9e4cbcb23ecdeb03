import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { format, subDays, subMinutes } from "date-fns";
import { makeFolder } from "../../lib/system/files.ts";
import { appendTurn, type Turn, transcriptPath } from "../demo/transcript.ts";
import { generateHistory, newSession, sampleTurn } from "./history.ts";

const WORDS_IN_A_PROMPT = 100;
const LARGE_FILE = { read: "src/index.ts", content: "export const total = sum(lines.map(priceOf));\n".repeat(1100) };

/** Histories that are large in one way each, by the name that `--shape` takes. */
export const SHAPES = {
  usual: generateHistory,
  "huge-transcript": (config) =>
    writeSessions(config, 1, 10_000, (turn) => ({ ...turn, steps: [LARGE_FILE, ...turn.steps] })),
  "tiny-sessions": (config) => writeSessions(config, 20_000, 1, (turn) => ({ ...turn, steps: [] })),
  "million-words": (config) =>
    writeSessions(config, 500, 20, (turn, number) => ({ ...turn, prompt: inventWords(number * WORDS_IN_A_PROMPT) })),
  "five-years": writeDayFiles,
} satisfies Record<string, (config: string) => void>;

function writeSessions(
  config: string,
  sessions: number,
  turnsInEach: number,
  shape: (turn: Turn, number: number) => Turn,
): void {
  const start = subDays(Date.now(), 3);
  for (let index = 0; index < sessions; index++) {
    const session = newSession(`project-${index % 7}`);
    for (let number = index * turnsInEach; number < (index + 1) * turnsInEach; number++) {
      const time = subMinutes(start, (sessions * turnsInEach - number) * 20);
      appendTurn(transcriptPath(config, session), session, shape(sampleTurn(number), number), +time);
    }
  }
}

/** Every number has a word of its own: its digits as syllables. */
function inventWords(first: number): string {
  const spell = (digit: string, place: number): string => `${"bdfgklmnpr"[Number(digit)]}${"aiuo"[place % 4]}`;
  return Array.from({ length: WORDS_IN_A_PROMPT }, (_, index) => `${first + index}`.replace(/\d/g, spell)).join(" ");
}

/** Twelve slots a day, whose transcripts are long gone. */
function writeDayFiles(config: string): void {
  const folder = join(config, "work-timeline");
  makeFolder(folder);
  for (let age = 3; age < 5 * 365; age++) {
    const date = format(subDays(Date.now(), age), "yyyy-MM-dd");
    const slots = Array.from({ length: 12 }, (_, slot) => {
      const { prompt, reply } = sampleTurn(age + slot);
      return `## ${slot + 10}:00–${slot + 10}:15\n\n- **project-${slot % 7}** — ${reply}\n    - ${prompt}\n`;
    });
    writeFileSync(join(folder, `${date}.md`), [`# ${date}\n`, ...slots].join("\n"));
  }
}
