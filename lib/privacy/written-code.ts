import type { StoredEvent } from "../archive/events.ts";
import { readJsonFile } from "../system/json-file.ts";
import { paths } from "../system/paths.ts";
import { dropWrittenText } from "../text/command-line.ts";

/**
 * Reads the setting from the file each time, because a worker may have loaded its settings before the user changed it.
 */
export function keepsWrittenCode(): boolean {
  const { keepWrittenCode } = (readJsonFile(paths.config) ?? {}) as Record<string, unknown>;
  return String(keepWrittenCode ?? true).toLowerCase() === "true";
}

export function withoutWrittenCode<Event extends Pick<StoredEvent, "action" | "text" | "output">>(event: Event): Event {
  const { action, text, output } = event;
  if (action === "run") return { ...event, text: dropWrittenText(text) };
  // After its first line, the error of an edit repeats the code that it was given.
  return action === "edit" ? { ...event, text: "", output: output?.split("\n", 1)[0] ?? null } : event;
}
