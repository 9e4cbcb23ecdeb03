import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { paths } from "../system/paths.ts";
import { readHookFile } from "./hook-entries.ts";

const settingsSchema = z.object({ enabledPlugins: z.object({ "ccrecall@ccrecall": z.boolean() }) });

/**
 * If only a project's settings enable the plugin, it is detected by a file that bin/ccrecall writes in its data folder.
 */
export function isPluginEnabled(): boolean {
  const choice = settingsSchema.safeParse(readHookFile()).data?.enabledPlugins["ccrecall@ccrecall"];
  return choice ?? existsSync(join(paths.claude, "plugins/data/ccrecall-ccrecall/root"));
}
