import { loadConfig } from "../config.ts";
import { paths } from "../system/paths.ts";
import { findProgram } from "../system/programs.ts";
import { adviseOnPath } from "./command.ts";
import { readHookFile } from "./hook-entries.ts";
import { readRecord } from "./record.ts";
import type { Skill } from "./skill-folders.ts";

interface Setup {
  skills: Skill[];
  /** The state of the MCP server and of the daily job, in words. */
  mcpServer: string;
  dailyJob: string;
  /** Lines that say which other agents have the MCP server. */
  otherAgents: string[];
  hasLoggedHistory: boolean;
  syncsNext?: boolean;
}

/** What install set up, and what to do next. */
export function describeSetup({
  skills,
  mcpServer,
  dailyJob,
  otherAgents,
  hasLoggedHistory,
  syncsNext,
}: Setup): string {
  const { bucketMinutes, summaryLanguage, summaryBackend, claudeBin } = loadConfig();
  const commands = skills.map(({ name }) => `/${name}`).join(", ");
  const summaries =
    summaryBackend !== "claude" || findProgram(claudeBin)
      ? `in ${summaryLanguage}`
      : `none until \`${claudeBin}\` is installed`;
  const advice = adviseOnPath();
  const firstStep = hasLoggedHistory ? "`ccrecall search` finds earlier work" : "`ccrecall sync` logs your history";
  return [
    "ccrecall is installed.",
    "",
    `  Log        ${paths.timeline}, in ${bucketMinutes}-minute slots`,
    `  Summaries  ${summaries}`,
    `  Recall     ${readRecord().promptHook ? `ask about past work in any prompt, or use ${commands}` : commands}`,
    `  MCP        ${mcpServer}`,
    ...otherAgents.map((line) => `             ${line}`),
    `  Daily job  ${dailyJob}`,
    "",
    ...(readHookFile().disableAllHooks === true
      ? [`Nothing is logged automatically until you remove "disableAllHooks" from ${paths.settings}.`, ""]
      : []),
    ...(advice ? ["To run it as `ccrecall`:", `  ${advice}`, ""] : []),
    ...(syncsNext
      ? []
      : [
          `Next: ${firstStep}, and \`ccrecall day\` shows today.`,
          "`ccrecall sync --history` summarises your older sessions, once you accept its estimate.",
        ]),
    "New sessions are logged as you work.",
  ].join("\n");
}
