import { cpSync, existsSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { subDays } from "date-fns";
import { listOurHooks, readHookFile } from "../../lib/setup/hook-entries.ts";
import { standInClaude } from "../demo/stand-in-claude.ts";
import { appendTurn, hookInput } from "../demo/transcript.ts";
import { WEEK } from "../demo/week.ts";
import { createScratchHome, type ScratchHome } from "../scratch-home.ts";
import { listTranscripts, newSession, type Transcript, writeBusySlot } from "./history.ts";
import type { Job } from "./timing.ts";

export const BUILT_CLI = join(import.meta.dirname, "../../dist/js/ccrecall.cjs");

/** What is measured: the product, installed in a scratch home, with a history that it has synced. */
export interface Subject {
  home: ScratchHome;
  transcripts: Transcript[];
  bytes: number;
  /** The start of the largest session's id. */
  session: string;
  /** The installed `ccrecall` with these arguments. */
  cli(...args: string[]): string[];
  /** The command in settings.json for this event, as Claude Code would run it in the largest session. */
  hook(event: string, fields?: object): Job;
  /** Lets the largest session go on by one turn, now. */
  addTurn(): void;
}

export async function setUpSubject(history: string | undefined, generate: (config: string) => void): Promise<Subject> {
  const home = createScratchHome();
  try {
    console.error(history ? "Copying the history…" : "Generating a history…");
    if (history) copyHistory(history, home.config);
    else generate(home.config);
    // Whatever the history, the questions that are timed have an answer in it.
    writeBusySlot(home.config, subDays(Date.now(), 2));
    const subject = describeSubject(home);
    console.error("Installing and syncing…");
    home.addProgram("claude", standInClaude(WEEK));
    await home.run(["node", BUILT_CLI, "install", "--yes", "--no-schedule"]);
    await home.run(subject.cli("sync", "--no-llm"));
    return subject;
  } catch (error) {
    await home.remove();
    throw error;
  }
}

function copyHistory(history: string, config: string): void {
  // npm runs a script in the project's folder, not in the one where the path was typed.
  const projects = resolve(process.env.INIT_CWD ?? ".", history, "projects");
  if (!existsSync(projects)) throw new Error(`There is no ${projects}. Give a folder that holds projects/.`);
  cpSync(projects, join(config, "projects"), { recursive: true, dereference: true, preserveTimestamps: true });
}

function describeSubject(home: ScratchHome): Subject {
  const transcripts = listTranscripts(home.config);
  const largest = transcripts.find(({ isSubagent }) => !isSubagent)?.path;
  if (!largest) throw new Error("The history holds no session.");
  const session = { ...newSession("live"), id: basename(largest, ".jsonl") };
  let turns = 0;
  return {
    home,
    transcripts,
    bytes: transcripts.reduce((sum, { bytes }) => sum + bytes, 0),
    session: session.id.slice(0, 13),
    cli: (...args) => [join(home.config, "ccrecall/app/current/bin/ccrecall"), ...args],
    hook: (event, fields) => ({
      command: ["/bin/sh", "-c", findHookCommand(home, event)],
      // Nothing is injected twice into a session.
      prepare: () => rmSync(join(home.config, "ccrecall/injected"), { recursive: true, force: true }),
      input: hookInput(event, largest, session, fields),
    }),
    addTurn: () => {
      appendTurn(
        largest,
        session,
        { prompt: `go on with step ${++turns}`, steps: [{ run: "npm test", output: "ok" }], reply: "Done." },
        Date.now(),
        1,
      );
    },
  };
}

function findHookCommand({ config }: ScratchHome, event: string): string {
  const hooks = listOurHooks(readHookFile(join(config, "settings.json")));
  const command = hooks.find((hook) => hook.event === event)?.handler.command;
  if (!command) throw new Error(`Install registered no ${event} hook.`);
  return command;
}
