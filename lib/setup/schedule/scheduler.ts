import { findProgram } from "../../system/programs.ts";

/** A system service that can run `ccrecall daily`. The methods affect only the job of this Claude Code folder. */
export interface Scheduler {
  name: string;
  program: string;
  hasJob(): Promise<boolean>;
  addJob(): Promise<void>;
  removeJob(): Promise<void>;
}

interface Outcome {
  failed: boolean;
  output: Buffer;
  complaint: string;
}

export const MINUTES_AFTER_MIDNIGHT = 10;
const TIMEOUT_MS = 60_000;

export async function runScheduler(program: string, args: string[], input?: Buffer): Promise<Outcome> {
  const file = findProgram(program);
  if (!file) throw new Error(`${program} is not on the PATH`);
  const { execa } = await import("execa");
  const { failed, stdout, stderr, shortMessage } = await execa(file, args, {
    // An empty write to a Windows pipe may never finish.
    ...(input ? { input } : { stdin: "ignore" }),
    encoding: "buffer",
    stripFinalNewline: false,
    reject: false,
    timeout: TIMEOUT_MS,
    // "no crontab" is recognised by its English wording.
    env: { LC_ALL: "C" },
  });
  const errorText = Buffer.from(stderr ?? []).toString();
  return { failed, output: Buffer.from(stdout ?? []), complaint: errorText.trim() || (shortMessage ?? "") };
}

export function escapeXml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
