import type { Command } from "commander";
import { recordError } from "../../../lib/system/error-log.ts";
import { openContext, UNATTENDED } from "../../../workers/context.ts";
import { tick } from "../../../workers/tick.ts";

export default function define(command: Command): void {
  command.action(async () => {
    try {
      await tick(openContext("background", UNATTENDED));
    } catch (error) {
      recordError("daily job", error);
      throw error;
    }
  });
}
