import { unwrapPastes } from "../../text/pastes.ts";
import { isAgentMessage } from "../../text/wrappers.ts";
import { readTag } from "./content.ts";

const MACHINE_TEXT =
  /^(?:<(?:local-command-std(?:out|err)|bash-notification|agent-notification|tick)[ >]|Caveat: The messages below were generated|Stop hook feedback:|Base directory for this skill:|Unknown (?:skill|slash command): |Warmup$)/;

/** The desktop app wraps a scheduled task's instructions, and puts a paragraph of its own before them. */
const SCHEDULED_TASK =
  /^<scheduled-task name="[^\n]*?">\s*(?:This is an automated run[^\n]*\n)?([\s\S]*?)(?:<\/scheduled-task>|$)/;

/** Built-in commands that operate Claude Code and ask for no work. */
const HOUSEKEEPING = new Set(
  `add-dir agents bashes branch bug chrome clear color compact config context continue copy cost desktop diff doctor
  effort exit export extra-usage fast feedback fork help hooks ide install-github-app keybindings login logout mcp
  memory migrate-installer mobile model new output-style passes permissions plugin plugins privacy-settings quit
  rate-limit-options recap release-notes reload-plugins remote-control rename reset resume rewind sandbox settings
  skills stats status statusline tasks terminal-setup theme todos tui upgrade usage vim voice`.split(/\s+/),
);

const ACCEPTED_PLAN = "Implement the following plan";
const PLAN_FOOTER = "If you need specific details from before exiting plan mode";

/** The user's own words in an unwrapped text; empty if there are none. */
export function extractPrompt(text: string): string {
  if (MACHINE_TEXT.test(text) || isAgentMessage(text)) return "";
  if (text.startsWith(ACCEPTED_PLAN)) return text.split(PLAN_FOOTER, 1).join("").trim();
  const typed = /^<command-(?:name|message|args)>/.test(text) ? renderCommand(text) : text;
  return HOUSEKEEPING.has(/^\/(\S+)/.exec(typed)?.[1] ?? "") ? "" : unwrapPastes(typed);
}

/** The instructions of a scheduled task, or an empty string if the text is not one. */
export function extractScheduledTask(text: string): string {
  return SCHEDULED_TASK.exec(text)?.[1]?.trim() ?? "";
}

function renderCommand(text: string): string {
  const name = readTag(text, "command-name").replace(/^\//, "");
  return name && `/${name} ${unwrapPastes(readTag(text, "command-args"))}`.trim();
}
