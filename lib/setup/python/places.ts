import { join } from "node:path";
import { paths } from "../../system/paths.ts";

export const PLUGIN = "claude-code-recall@claude-code-recall";

const copies = paths.pythonTool;

export const pythonPlaces = {
  script: join(paths.claude, "scripts/work-timeline.py"),
  config: join(paths.claude, "scripts/.ccrecall-config"),
  registry: join(paths.timeline, "threads/_registry.json"),
  /** Copies of what `install` removed from settings.json, the crontab and launchd. */
  copies,
  taken: join(copies, "taken.txt"),
} as const;
