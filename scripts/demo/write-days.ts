import { randomUUID } from "node:crypto";
import { parse, subDays } from "date-fns";
import { appendTurn, type Turn, transcriptPath } from "./transcript.ts";

export interface WorkDay {
  daysAgo: number;
  sessions: { project: string; branch: string; turns: (Turn & { at: string })[] }[];
}

/** Writes the days' transcripts. A turn takes `turnMs` if that is given, else a few minutes. */
export function writeDays(config: string, days: WorkDay[], today: Date, turnMs?: number): void {
  for (const { daysAgo, sessions } of days) {
    for (const { project, branch, turns } of sessions) {
      const session = { id: randomUUID(), cwd: `/home/demo/code/${project}`, branch };
      for (const turn of turns) {
        const time = parse(turn.at, "HH:mm", subDays(today, daysAgo)).getTime();
        const stepMs = turnMs && Math.floor(turnMs / (turn.steps.length * 2 + 1));
        appendTurn(transcriptPath(config, session), session, turn, time, stepMs);
      }
    }
  }
}
