import { join } from "node:path";
import * as z from "zod/mini";
import { readJsonFile } from "../system/json-file.ts";
import { paths, productFolder } from "../system/paths.ts";
import { places } from "../system/places.ts";
import { quoteShell } from "../system/shell.ts";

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

const OPTIONAL_EVENTS = ["UserPromptSubmit", "PostToolUseFailure"];
const PLUGIN_PATH = /"\$\{CLAUDE_PLUGIN_ROOT\}([^"]*)"/g;
// Any folder matches: settings brought from another machine hold our hooks under that machine's paths.
const OUR_COMMAND = /\/ccrecall\/app\/current\/bin\/ccrecall'? hook /;

/** The hooks of hooks/hooks.json, pointed at the installed copy. */
export function listWantedHooks(promptHook: boolean): HookEntry[] {
  return listHooks(readHookFile(join(productFolder(), "hooks/hooks.json")))
    .filter(({ event }) => promptHook || !OPTIONAL_EVENTS.includes(event))
    .map((entry) => ({ ...entry, handler: { ...entry.handler, command: pointAtApp(entry.handler.command) } }));
}

/** Our hooks among those in Claude Code's settings. */
export function listOurHooks(settings: HookFile): HookEntry[] {
  return listHooks(settings).filter(({ handler }) => OUR_COMMAND.test(handler.command ?? ""));
}

/** Fails with the line or key at fault if the file is not what Claude Code expects. */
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

function pointAtApp(command: string | undefined): string | undefined {
  return command?.replace(PLUGIN_PATH, (_, rest: string) => quoteShell(places.currentApp + rest));
}
