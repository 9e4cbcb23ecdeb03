import { readFileSync } from "../system/retrying-fs.ts";
import { readDatabase } from "./database.ts";
import type { Gap } from "./source.ts";
import { type SourcedTranscript, sourceOf } from "./sources.ts";

/** The kinds of event that an adapter read from one session. */
export interface Yield {
  prompts: boolean;
  /** A reply or a tool call of the agent that the user talks to. */
  replies: boolean;
  outages: boolean;
  requests: boolean;
  tokens: boolean;
}

// An empty session also yields no events. These patterns recognise a session in which a model replied, in any format.
const TOKEN_COUNT = /"[\w.]*(?:output|completion|candidates)(?:_?token\w*)?"\s*:\s*[1-9]/i;
const MODEL_AS_SPEAKER =
  /:\s*"(?:\w+[._-])?(?:assistant|gemini|agent_?message|reply)(?:[._-]?(?:message|turn))?"|"role":\s*"model"/i;

/** The parts that the session's transcripts contain, or should contain, but that the adapter did not find. */
export function findGaps(transcripts: SourcedTranscript[], found: Yield, hasHadUsage: boolean): Gap[] {
  const texts = transcripts.map((transcript) => ({ source: sourceOf(transcript), text: readRaw(transcript) }));
  const countsTokens = texts.some(({ text }) => TOKEN_COUNT.test(text));
  const hasModelSpoken = countsTokens || texts.some(({ text }) => MODEL_AS_SPEAKER.test(text));
  const gaps: Gap[] = [];
  if (hasModelSpoken && !Object.values(found).includes(true)) gaps.push("events");
  if (found.replies && !found.prompts) gaps.push("prompts");
  if (hasModelSpoken && found.prompts && !found.replies && !found.outages) gaps.push("replies");
  if (found.replies && !found.tokens && (countsTokens || (hasHadUsage && !found.requests))) gaps.push("usage");
  return gaps.filter((gap) => !texts.some(({ source, text }) => source.explainsGap?.(gap, text)));
}

/** For a file, its raw text and its unpacked text. For a database, the values that the adapter queries. */
function readRaw(transcript: SourcedTranscript): string {
  const { path, rows } = transcript;
  const source = sourceOf(transcript);
  if (!rows) return `${readFileSync(path)}\n${source.readWhole?.(path) ?? ""}`;
  return readDatabase(rows.database, (query) => {
    const values: unknown[] = [];
    const noteValues: typeof query = (...request) => {
      const result = query(...request);
      for (const row of result) values.push(...Object.values(row));
      return result;
    };
    source.readRows?.(noteValues, { ...transcript, rows }, {});
    return values.map((value) => (value instanceof Uint8Array ? Buffer.from(value) : value)).join("\n");
  });
}
