import { type Fields, isFields, parseJson } from "../json.ts";
import { salvageRecords } from "./salvage.ts";

/** The records in a line: one, unless the line is damaged. */
export function decodeRecords(line: Buffer): Fields[] {
  const text = line.toString();
  const record = parseJson(text);
  return isFields(record) ? [record] : salvageRecords(text);
}
