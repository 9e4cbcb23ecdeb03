import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";

const claude = resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"));
const data = join(claude, "ccrecall");
const timeline = join(claude, "work-timeline");
// Every hook runs this file, and `join` would check the whole path again for each name.
const inData = (name: string): string => data + sep + name;

/** Everything that ccrecall reads or writes under Claude Code's folder. */
export const paths = {
  claude,
  settings: join(claude, "settings.json"),
  transcripts: join(claude, "projects"),
  skills: join(claude, "skills"),

  timeline,
  remembered: join(timeline, "remembered"),

  data,
  app: inData("app"),
  archive: inData("archive.db"),
  damageFlag: inData("archive.db.damaged"),
  backups: inData("backups"),
  config: inData("config.json"),
  gitignore: inData(".gitignore"),
  identity: inData("identity.json"),
  providerAtInstall: inData("provider.json"),
  proposedRules: inData("proposed-rules.json"),
  tasks: inData("tasks"),
  journal: inData("journal.jsonl"),
  warnings: inData("trouble"),
  questions: inData("questions.jsonl"),
  pythonTool: inData("python-tool"),
  view: inData("view.html"),
  errorLog: inData("errors.log"),
  inbox: inData("inbox"),
  injected: inData("injected"),
  workerLock: inData("worker.lock"),
  workerPid: inData("worker.pid"),
} as const;

/** The built product that is running: `dist/`, or an installed copy of it. */
export function productFolder(): string {
  return resolve(import.meta.dirname, "..");
}
