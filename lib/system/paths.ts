import { homedir } from "node:os";
import { join, resolve } from "node:path";

const claude = resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"));
const data = join(claude, "ccrecall");
const timeline = join(claude, "work-timeline");

/** Everything that ccrecall reads or writes under Claude Code's folder. */
export const paths = {
  claude,
  settings: join(claude, "settings.json"),
  transcripts: join(claude, "projects"),
  skills: join(claude, "skills"),

  timeline,
  remembered: join(timeline, "remembered"),

  data,
  app: join(data, "app"),
  archive: join(data, "archive.db"),
  damageFlag: join(data, "archive.db.damaged"),
  backups: join(data, "backups"),
  config: join(data, "config.json"),
  gitignore: join(data, ".gitignore"),
  identity: join(data, "identity.json"),
  providerAtInstall: join(data, "provider.json"),
  proposedRules: join(data, "proposed-rules.json"),
  tasks: join(data, "tasks"),
  journal: join(data, "journal.jsonl"),
  warnings: join(data, "trouble"),
  questions: join(data, "questions.jsonl"),
  pythonTool: join(data, "python-tool"),
  view: join(data, "view.html"),
  errorLog: join(data, "errors.log"),
  inbox: join(data, "inbox"),
  injected: join(data, "injected"),
  workerLock: join(data, "worker.lock"),
  workerPid: join(data, "worker.pid"),
} as const;

/** The built product that is running: `dist/`, or an installed copy of it. */
export function productFolder(): string {
  return resolve(import.meta.dirname, "..");
}
