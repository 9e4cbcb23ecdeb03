import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync, watch } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { execa } from "execa";
import { readText } from "../../../lib/system/files.ts";
import { createScratchHome, type ScratchHome } from "../../scratch-home.ts";
import { createModel, type Fact, isForgotten, listRequired, type Model } from "./model.ts";

const OUR_FOLDERS = ["ccrecall", "work-timeline"];

/** A real home, beside the model of what it and its export must hold. */
export interface Machine extends ScratchHome {
  id: number;
  cli: string;
  live: Model;
  exported: Model;
  /** Prompts that outlast the archive, in a transcript or a backup. */
  recoverable: Set<Fact>;
  /** What a `forget` here may have covered, so that an import need not bring it. */
  unsure: Set<Fact>;
  /** The dates of the day files that are away. */
  away: Set<string>;
}

export function createMachine(id: number, dist: string): Machine {
  const models = {
    live: createModel(),
    exported: createModel(),
    recoverable: new Set<Fact>(),
    unsure: new Set<Fact>(),
  };
  return { ...createScratchHome({ TZ: "UTC" }), ...models, id, cli: join(dist, "js/ccrecall.cjs"), away: new Set() };
}

export function dayPath({ config }: Machine, date: string): string {
  return join(config, `work-timeline/${date}.md`);
}

/** With `killAt`, it gets SIGKILL once it has changed our folders that often. Returns whether it got through. */
export async function run(machine: Machine, args: string[], killAt = 0): Promise<boolean> {
  const options = { cwd: machine.root, env: machine.env, extendEnv: false, input: "", reject: false };
  const child = execa(process.execPath, [machine.cli, ...args], options);
  let changes = 0;
  const watchers = listOurFolders(machine).map((folder) =>
    watch(folder, (_, name) => {
      if (!name?.startsWith("archive.db") && ++changes === killAt) child.kill("SIGKILL");
    }),
  );
  const { failed, signal, stderr } = await child;
  for (const watcher of watchers) watcher.close();
  assert(!failed || signal === "SIGKILL", `${args.join(" ")} failed: ${stderr}`);
  return !failed;
}

/** A run that was killed is made again. */
export async function runToEnd(machine: Machine, args: string[], killAt = 0): Promise<void> {
  if (!(await run(machine, args, killAt))) await run(machine, args);
}

export async function checkMachine(machine: Machine, facts: Fact[]): Promise<void> {
  const { id, live, away } = machine;
  const readDay = ({ date }: Fact): string => readText(dayPath(machine, date)) ?? "";
  for (const fact of listRequired(live, "log").filter(({ date }) => !away.has(date)))
    assert(readDay(fact).includes(fact.word), `Lost: ${fact.word} is not in the log of home ${id}`);
  for (const fact of [...live.deleted].filter(({ author }) => author === id))
    assert(!readDay(fact).includes(`session:${fact.session} `), `Back: the deleted ${fact.word} in home ${id}`);
  checkNowhere(listOurFolders(machine), live, facts);

  const prompts = listRequired(live, "archive");
  if (prompts.length === 0) return;
  const found = await machine.run([
    process.execPath,
    machine.cli,
    "search",
    "parcel",
    "--raw",
    "--limit",
    "50",
    "--json",
  ]);
  for (const { word } of prompts) assert(found.includes(word), `Lost: ${word} is not in the archive of home ${id}`);
}

/** It looks at every byte, also in free pages and in backups. */
export function checkNowhere(folders: string[], model: Model, facts: Fact[]): void {
  const forgotten = facts.filter((fact) => isForgotten(model, fact));
  const paths = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  );
  for (const path of paths.filter((each) => statSync(each).isFile())) {
    const bytes = path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path);
    for (const { word } of forgotten)
      assert(!bytes.includes(word) && !path.includes(word), `Leaked: the forgotten ${word} is in ${path}`);
  }
}

function listOurFolders({ config }: Machine): string[] {
  return OUR_FOLDERS.map((name) => join(config, name)).filter(existsSync);
}
