import { getMark, setMark } from "../../lib/archive/marks.ts";
import type { Model } from "../../lib/model/model.ts";
import { noteWarning } from "../../lib/system/warnings.ts";
import type { Context } from "../context.ts";
import { planHistory } from "./batches.ts";
import { describeHistoryEstimate } from "./estimate.ts";

/** The plugin has no installer that could offer `sync --history`, so the next session's start mentions it, once. */
export function mentionHistory({ archive, config }: Context, model: Model): void {
  if (config.dailyCallCap === 0 || getMark(archive, "historyMentioned")) return;
  const batches = planHistory(archive, model);
  if (batches.length > 0) noteWarning("history", describeHistoryEstimate(batches, config));
  setMark(archive, "historyMentioned", "yes");
}
