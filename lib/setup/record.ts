import * as z from "zod/mini";
import { readJsonFile } from "../system/json-file.ts";
import { places } from "../system/places.ts";
import { updateFile } from "./footprint.ts";

const emptyParts = z._default(z.record(z.string(), z.nullable(z.string())), {});
const schema = z.object({
  promptHook: z._default(z.boolean(), true),
  schedule: z._default(z.boolean(), true),
  mcp: z._default(z.boolean(), true),
  /** The `claudeBin` that `install` saved. Any other value was set by the user. */
  foundClaudeBin: z.optional(z.string()),
  /**
   * The original text of each empty object or array in settings.json that we added to, by JSON path, so that
   * `uninstall` can restore it. Null means that the file did not exist.
   */
  emptySettings: emptyParts,
  /** The same for .claude.json. */
  emptyState: emptyParts,
  /**
   * For each other agent that has the MCP server, its settings file and the original text of that file's empty parts.
   */
  mcpClients: z._default(z.record(z.string(), z.object({ file: z.string(), empty: emptyParts })), {}),
});

export type InstallRecord = z.infer<typeof schema>;

/** What earlier installs chose and found, or the defaults if there was none. */
export function readRecord(): InstallRecord {
  const result = schema.safeParse(readJsonFile(places.record) ?? {});
  if (!result.success) throw new Error(`${places.record} is damaged. Delete it and run \`ccrecall install\`.`);
  return result.data;
}

export function saveRecord(changes: Partial<InstallRecord>): void {
  updateFile(places.record, `${JSON.stringify(schema.parse({ ...readRecord(), ...changes }), null, 2)}\n`);
}
