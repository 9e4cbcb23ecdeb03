import { findProgram } from "../../system/programs.ts";
import { cron } from "./cron.ts";
import { launchd } from "./launchd.ts";
import type { Scheduler } from "./scheduler.ts";
import { taskScheduler } from "./task-scheduler.ts";

/** cron is the last choice, because only the others catch up on a run that was missed while the machine slept. */
export function chooseScheduler(): Scheduler | undefined {
  return [taskScheduler, launchd, cron].find(({ program }) => findProgram(program));
}
