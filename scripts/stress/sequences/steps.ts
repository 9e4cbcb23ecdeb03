import { appendFileSync, copyFileSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listFolder, makeFolder, readText } from "../../../lib/system/files.ts";
import { MINUTE } from "../../../lib/system/time.ts";
import { appendTurn, transcriptPath } from "../../demo/transcript.ts";
import { checkNowhere, dayPath, type Machine, run, runToEnd } from "./machine.ts";
import { addAll, createModel, dropWhere, type Fact, listRequired, transfer } from "./model.ts";

const DATES = ["2026-03-02", "2026-03-03", "2026-03-04"];
const PROJECTS = ["shop", "depot"];
const SYNC = ["sync", "--no-llm"];
const PAGE = 16384;

export interface World {
  machines: Machine[];
  facts: Fact[];
  /** Where both machines export to. */
  folder: string;
}

/** `pick` chooses among the things that the step could act on. `killAt` is 0 for no kill. */
interface Turn extends World {
  machine: Machine;
  pick: number;
  killAt: number;
}

/** Each does one thing to a real home and the same to its model. It returns false if there is nothing to do it to. */
export const STEPS = {
  work,
  note,
  edit,
  deleteEntry,
  moveDayAway,
  bringDayBack,
  expireTranscripts,
  damageArchive,
  forgetSession: (turn) => forget(turn, "session"),
  forgetProject: (turn) => forget(turn, "project"),
  forgetBefore: (turn) => forget(turn, "before"),
  forgetText: (turn) => forget(turn, "match"),
  export: exportHome,
  import: importAll,
  restore,
} satisfies Record<string, (turn: Turn) => Promise<unknown>>;

async function work(turn: Turn): Promise<void> {
  const { machine, facts, pick } = turn;
  const [date = "", project] = [choose(DATES, pick), choose(PROJECTS, Math.floor(pick / DATES.length))];
  const session = { id: `s${facts.length}x`, cwd: `/home/dev/${project}`, branch: "fix/parcels" };
  const fact = addFact(turn, { kind: "prompt", date, project, session: session.id });
  const time = Date.parse(`${date}T01:00Z`) + facts.length * 20 * MINUTE;
  const said = { prompt: `mend the parcel ${fact.word}`, steps: [{ edit: "src/parcel.ts" }], reply: "Done as asked." };
  appendTurn(transcriptPath(machine.config, session), session, said, time, 1000);
  machine.live.archive.add(fact);
  machine.recoverable.add(fact);
  await runToEnd(machine, SYNC, turn.killAt);
}

async function note(turn: Turn): Promise<unknown> {
  const date = choose(listDaysHere(turn.machine), turn.pick);
  if (!date) return false;
  const { word } = addFact(turn, { kind: "note", date });
  appendFileSync(dayPath(turn.machine, date), `\n## Notes\n\nMy own ${word}.\n`);
  return runToEnd(turn.machine, SYNC, turn.killAt);
}

async function edit(turn: Turn): Promise<unknown> {
  const isUnedited = (fact: Fact): boolean => listOfSession(turn, fact).length === 1;
  const entry = choose(listOwnEntries(turn.machine).filter(isUnedited), turn.pick);
  if (!entry) return false;
  const { word } = addFact(turn, { ...entry, kind: "edit" });
  changeEntry(turn.machine, entry, (text) => text.replace(" <!--", ` and ${word} <!--`));
  return runToEnd(turn.machine, SYNC, turn.killAt);
}

async function deleteEntry(turn: Turn): Promise<unknown> {
  const entry = choose(listOwnEntries(turn.machine), turn.pick);
  if (!entry) return false;
  changeEntry(turn.machine, entry, () => "");
  addAll(turn.machine.live.deleted, listOfSession(turn, entry));
  return runToEnd(turn.machine, SYNC, turn.killAt);
}

async function moveDayAway({ machine, pick, killAt }: Turn): Promise<unknown> {
  const date = choose(listDaysHere(machine), pick);
  if (!date) return false;
  renameSync(dayPath(machine, date), join(machine.root, date));
  machine.away.add(date);
  return runToEnd(machine, SYNC, killAt);
}

/** It is moved or copied over whatever was written in its place, and with that goes what was imported meanwhile. */
async function bringDayBack({ machine, pick, killAt }: Turn): Promise<unknown> {
  const date = choose([...machine.away], pick);
  if (!date) return false;
  const text = readFileSync(join(machine.root, date), "utf8");
  const isOwnPrompt = ({ author, kind }: Fact): boolean => author === machine.id && kind === "prompt";
  dropWhere(machine.live.log, (fact) => fact.date === date && !isOwnPrompt(fact) && !text.includes(fact.word));
  (pick % 2 ? copyFileSync : renameSync)(join(machine.root, date), dayPath(machine, date));
  machine.away.delete(date);
  return runToEnd(machine, SYNC, killAt);
}

/** A month goes by: the backups grow old, the daily job makes a new one, and Claude Code deletes its transcripts. */
async function expireTranscripts({ machine, killAt }: Turn): Promise<void> {
  const backups = join(machine.config, "ccrecall/backups");
  for (const name of listFolder(backups))
    renameSync(
      join(backups, name),
      join(
        backups,
        name.replace(/\d{4}/, (year) => String(Number(year) - 1)),
      ),
    );
  await runToEnd(machine, ["daily"], killAt);
  addAll(machine.recoverable, machine.live.archive);
  rmSync(join(machine.config, "projects"), { recursive: true, force: true });
}

async function damageArchive({ machine, pick, killAt }: Turn): Promise<void> {
  const path = join(machine.config, "ccrecall/archive.db");
  const bytes = readFileSync(path);
  const damages = [
    () => writeFileSync(path, bytes.fill(0x5a, 62, 64)), // The version.
    () => writeFileSync(path, bytes.fill(0x5a, 0, 16)), // The mark of an SQLite file.
    () => writeFileSync(path, bytes.fill(0x5a, PAGE, (2 + pick) * PAGE)),
    () => writeFileSync(path, bytes.subarray(0, (1 + pick) * PAGE)),
    () => writeFileSync(path, ""),
    () => rmSync(path),
  ];
  choose(damages, pick)?.();
  dropWhere(machine.live.archive, (fact) => !machine.recoverable.has(fact));
  const data = join(machine.config, "ccrecall");
  const hadBackup = listFolder(join(data, "backups")).some((name) => name.endsWith(".gz"));
  await runToEnd(machine, ["daily"], killAt);
  // With no backup to fill its gaps, the damaged file is left for the user to delete.
  if (!hadBackup) for (const name of listFolder(data)) if (name.includes(".damaged-")) rmSync(join(data, name));
}

async function forget(turn: Turn, option: "session" | "project" | "before" | "match"): Promise<unknown> {
  const { machine, facts } = turn;
  const { live } = machine;
  const chosen = choose(listRequired(live, option === "match" ? "log" : "archive"), turn.pick);
  if (!chosen) return false;
  const value = { ...chosen, before: chosen.date, match: chosen.word }[option] ?? "";
  const countRecords = (): number =>
    (readText(join(machine.config, "ccrecall/journal.jsonl")) ?? "").split('{"kind":"forgetting"').length;
  const recordsBefore = countRecords();
  if (!(await run(machine, ["forget", `--${option}`, value, "--yes"], turn.killAt))) {
    // Once it is recorded, any run has to finish it. Until then, nothing may go.
    await run(machine, SYNC);
    if (countRecords() === recordsBefore) return;
  }

  const covered = facts.filter((fact) =>
    option === "before" ? fact.date < value : { ...fact, match: fact.word }[option] === value,
  );
  const known = listRequired(live, "archive").map(({ session }) => session);
  const isSurelyHit = (fact: Fact): boolean => option !== "project" || known.includes(fact.session);
  const travels = (fact: Fact): boolean => option === "session" || option === "match" || fact.author === machine.id;
  addAll(live.forgotten, covered.filter(isSurelyHit));
  addAll(live.released, covered.filter(travels));
  addAll(machine.unsure, covered);
  for (const set of [live.archive, live.log]) dropWhere(set, (fact) => covered.includes(fact));
  if (option === "before" && value > live.before) live.before = value;
}

async function exportHome({ machine, facts, folder, killAt }: Turn): Promise<void> {
  await runToEnd(machine, ["export", folder], killAt);
  transfer(
    machine.live,
    machine.exported,
    true,
    ({ author, date }) => author === machine.id && !machine.away.has(date),
  );
  const { machine: name } = JSON.parse(readFileSync(join(machine.config, "ccrecall/identity.json"), "utf8"));
  checkNowhere([join(folder, name)], machine.exported, facts);
}

async function importAll({ machine, machines, folder, killAt }: Turn): Promise<unknown> {
  if (!existsSync(folder)) return false;
  for (const { id, exported } of machines)
    transfer(exported, machine.live, id === machine.id, (fact) => !machine.unsure.has(fact));
  return runToEnd(machine, ["import", folder], killAt);
}

/** The disk is lost, and all that is left is the export. */
async function restore(turn: Turn): Promise<unknown> {
  const { machine } = turn;
  if (!existsSync(turn.folder)) return false;
  for (const name of listFolder(machine.config)) rmSync(join(machine.config, name), { recursive: true });
  makeFolder(join(machine.config, "ccrecall"));
  Object.assign(machine, { live: createModel(), recoverable: new Set(), away: new Set() });
  return importAll(turn);
}

function choose<Item>(items: Item[], pick: number): Item | undefined {
  return items[pick % items.length];
}

function addFact({ machine, facts }: Turn, fields: Omit<Fact, "word" | "author">): Fact {
  const fact = { ...fields, word: `zebra${facts.length}q`, author: machine.id };
  facts.push(fact);
  machine.live.log.add(fact);
  return fact;
}

function listOfSession({ facts }: Turn, { session }: Fact): Fact[] {
  return facts.filter((fact) => fact.session === session);
}

function listDaysHere(machine: Machine): string[] {
  const isHere = (date: string): boolean => !machine.away.has(date) && existsSync(dayPath(machine, date));
  return DATES.filter((date) => date >= machine.live.before && isHere(date));
}

function listOwnEntries({ id, live, away }: Machine): Fact[] {
  return listRequired(live, "log").filter(
    ({ author, kind, date }) => author === id && kind === "prompt" && !away.has(date),
  );
}

function changeEntry(machine: Machine, { date, session }: Fact, change: (entry: string) => string): void {
  const entry = new RegExp(`^- .*session:${session} .*\\n(?: +- .*\\n)*`, "m");
  writeFileSync(dayPath(machine, date), readFileSync(dayPath(machine, date), "utf8").replace(entry, change));
}
