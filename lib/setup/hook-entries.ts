import * as z from "zod/mini";
import { readJsonFile } from "../system/json-file.ts";
import { paths } from "../system/paths.ts";
import { installedHook } from "../system/platform/launcher.ts";
import { findLauncher, hasLostNode, isThisInstall } from "./find-launcher.ts";

const handlerSchema = z.looseObject({ command: z.optional(z.string()) });
const groupSchema = z.looseObject({ matcher: z.optional(z.string()), hooks: z.optional(z.array(handlerSchema)) });
const fileSchema = z.looseObject({ hooks: z.optional(z.record(z.string(), z.array(groupSchema))) });

type HookFile = z.infer<typeof fileSchema>;

export interface HookEntry {
  event: string;
  matcher: string | undefined;
  handler: z.infer<typeof handlerSchema>;
  path: (string | number)[];
}

export type WantedHook = Omit<HookEntry, "path"> & { name: string };

interface Hook {
  event: string;
  /** The name of its script in `js/`. */
  name: string;
  matcher?: string;
  /** `--no-hook` leaves it out. */
  isOptional?: boolean;
}

export const HOOKS: Hook[] = [
  { event: "SessionStart", name: "session-start" },
  { event: "UserPromptSubmit", name: "user-prompt-submit", isOptional: true },
  { event: "PostToolUseFailure", name: "post-tool-use-failure", matcher: "Bash|PowerShell|mcp__.*", isOptional: true },
  { event: "Stop", name: "stop" },
];
export const HOOK_TIMEOUT_SECONDS = 10;

// This matches any folder, because settings copied from another machine hold our hooks under that machine's paths.
const OUR_SHELL_COMMAND = /\/ccrecall\/app\/current\/bin\/ccrecall'? hook /;

/** The hooks that run the installed copy. */
export function listWantedHooks(promptHook: boolean): WantedHook[] {
  return HOOKS.filter(({ isOptional }) => promptHook || !isOptional).map(({ event, name, matcher }) => ({
    event,
    name,
    matcher,
    handler: { type: "command", ...installedHook(name), timeout: HOOK_TIMEOUT_SECONDS },
  }));
}

/** Our hooks among those in Claude Code's settings, whichever system wrote them. */
export function listOurHooks(settings: HookFile): HookEntry[] {
  return listHooks(settings).filter(
    ({ handler }) => OUR_SHELL_COMMAND.test(handler.command ?? "") || findLauncher(handler)?.args[0] === "hook",
  );
}

/** Whether the entry runs this hook in this installation. It may name any Node, provided that it still exists. */
export function runsSameHook({ event, name, handler }: WantedHook, entry: HookEntry): boolean {
  if (entry.event !== event) return false;
  const launch = findLauncher(entry.handler);
  if (!launch) return entry.handler.command === handler.command;
  return launch.args[1] === name && isThisInstall(launch) && !hasLostNode(launch);
}

/** Reads Claude Code's settings. If they are malformed, the error names the line or key at fault. */
export function readHookFile(path: string = paths.settings): HookFile {
  const content = readJsonFile(path);
  const result = fileSchema.safeParse(content === undefined ? {} : content);
  if (result.success) return result.data;
  const place = result.error.issues[0]?.path.join(".") || "the top level";
  throw new Error(`${path} does not have the form that Claude Code expects at ${place}. Correct that part.`);
}

export function listHooks({ hooks = {} }: HookFile): HookEntry[] {
  return Object.entries(hooks).flatMap(([event, groups]) =>
    groups.flatMap(({ matcher, hooks: handlers = [] }, group) =>
      handlers.map((handler, index) => ({ event, matcher, handler, path: ["hooks", event, group, "hooks", index] })),
    ),
  );
}
