import { type Fields, isFields } from "./json.ts";
import { readJsonFile } from "./json-file.ts";
import { paths } from "./paths.ts";

/** config.json as it is written. This is apart from lib/config.ts, whose checks take a tenth of a short command to load. */
export function readStoredSettings(): Fields {
  const settings = readJsonFile(paths.config) ?? {};
  if (!isFields(settings)) throw new Error(`${paths.config} must hold a JSON object, such as {"bucketMinutes": 15}.`);
  return settings;
}
