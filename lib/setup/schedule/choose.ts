import { findProgram } from "../../system/programs.ts";
import { cron } from "./cron.ts";
import { launchd } from "./launchd.ts";
import type { Scheduler } from "./scheduler.ts";

/** macOS has both. launchd comes first because it makes up for a run that the machine slept through. */
export function chooseScheduler(): Scheduler | undefined {
  return [launchd, cron].find(({ program }) => findProgram(program));
}
