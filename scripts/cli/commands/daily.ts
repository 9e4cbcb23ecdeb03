import type { Command } from "commander";
import { verifyArchive } from "../../../lib/archive/archive.ts";
import { recordError } from "../../../lib/system/error-log.ts";
import { UNATTENDED, withContext } from "../../../workers/context.ts";
import { tick } from "../../../workers/tick.ts";

export default function define(command: Command): void {
  command.action(async () => {
    try {
      await withContext("background", UNATTENDED, async (context) => {
        verifyArchive(context.archive);
        await tick(context);
      });
    } catch (error) {
      recordError("daily job", error);
      throw error;
    }
  });
}
