import { isAscii } from "node:buffer";
import { type Fields, isFields, parseJson } from "../../system/json.ts";
import { salvageRecords } from "../salvage.ts";

// A quote inside a JSON string is escaped, so these patterns match only real keys and values. A line that they cannot
// safely skip or cut is parsed in full, so another key order or spacing is slower but gives the same result.

/**
 * Matches a record that can yield an event. A `user` record directly inside `message` is left out, because it is a
 * subagent's, wrapped in a progress record.
 */
const USEFUL_TYPE =
  /type"\s*:\s*"(?:user"(?<!"message":\{"type":"user")|assistant"|queued_command"|ai-title"|custom-title"|pr-link"|away_summary"|local_command"|api-request-route")/;
/** The keys of a `user` record that we read, and those that reveal a second record on the same line. */
const NEEDED_KEY =
  /"(?:cwd|gitBranch|entrypoint|sessionId|isSidechain|isMeta|isCompactSummary|origin|message|parentUuid|uuid|timestamp|aiTitle|customTitle|prUrl)"/g;
const ENVELOPE_KEY = /^"(?:cwd|gitBranch|entrypoint|sessionId)"/;
/** A web search's `toolUseResult` is kept, because only it says how many searches were billed. */
const DUPLICATE = /"toolUseResult":(?!\{"query":)/;
/** In a shorter line, cutting out the duplicate saves too little. */
const MIN_BYTES_TO_CUT = 2048;

/** The records in a line that can yield events: at most one, unless the line is damaged. */
export function decodeRecords(line: Buffer): Fields[] {
  // Latin-1 is a plain copy, several times faster than UTF-8, and its indexes are byte offsets.
  const bytes = line.toString("latin1");
  if (!USEFUL_TYPE.test(bytes)) return [];
  const record = parseWithoutDuplicate(line, bytes) ?? parseJson(isAscii(line) ? bytes : line.toString());
  return isFields(record) ? [record] : salvageRecords(line.toString());
}

/**
 * Parses the line without `toolUseResult`, which repeats a tool's output and makes up a third of all bytes. If the cut
 * is made at the wrong depth, the result is not valid JSON and is discarded.
 */
function parseWithoutDuplicate(line: Buffer, bytes: string): Fields | undefined {
  const start = bytes.length < MIN_BYTES_TO_CUT ? -1 : bytes.search(DUPLICATE);
  if (start < 0 || !bytes.endsWith("}")) return undefined;
  NEEDED_KEY.lastIndex = start;
  const end = NEEDED_KEY.exec(bytes)?.index;
  const rest = end === undefined ? "" : line.toString("utf8", end);
  if (rest && (!ENVELOPE_KEY.test(rest) || rest.includes('"type"'))) return undefined;
  const record = parseJson(`${line.toString("utf8", 0, start)}"toolUseResult":0${rest ? `,${rest}` : "}"}`);
  return isFields(record) && record.type === "user" && record.toolUseResult === 0 ? record : undefined;
}
