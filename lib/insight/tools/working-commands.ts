import { relative, resolve } from "node:path";
import type { Archive } from "../../archive/archive.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import type { Run } from "../../archive/look-ups.ts";
import { getPlace, listPlaces } from "../../archive/projects.ts";
import { groupBy, unique } from "../../system/collections.ts";
import { type Citation, citeEvent } from "../citation.ts";
import { coreOfCommand } from "../commands.ts";
import { looksAround } from "../turns.ts";

const MAX_COMMAND_LENGTH = 100;
/** Inline scripts, scratch files and chores, which teach nothing about a repository. */
const ONE_OFF =
  /\s(?:git|echo|ls|grep) |\s-[ce] ["']|<<|\/tmp\/|\s--(?:help|version)\b|^(?:#|(?:cd|pwd|cp|mv|ln|touch|chmod|kill|pkill|ps|lsof|open|curl|awk|tree|diff|file|stat|du|date|printf|command|export|jq)(?:\s|$))/;
/** A pipe hides the exit code, so the output has to tell. */
const SHOWS_FAILURE =
  /^(?:--- )?FAIL|\b[1-9]\d* (?:fail|errors?\b)|\berror(?: TS\d+|\[\w+\])?:|\bERR!|command not found|\bexit(?:ed with)? code [1-9]|BUILD FAILED/im;

/** It cites the last time that it passed. */
export interface WorkingCommand extends Citation {
  command: string;
  /** Where it ran, from the repository's root. */
  folder: string;
  passed: number;
  runs: number;
}

/** Those that passed the last time or most times. The more sessions a command passed in, the earlier it comes. */
export function findWorkingCommands(archive: Archive, runs: Run[], limit: number): WorkingCommand[] {
  const projectOf = new Map(listPlaces(archive).map(({ id, project }) => [id, project]));
  const byCommand = groupBy(runs, ({ place, text }) => `${projectOf.get(place)} ${coreOfCommand(text)}`);
  const working = [...byCommand.values()].flatMap((own) => {
    const last = own.at(-1) as Run;
    const command = coreOfCommand(last.text);
    const passes = isReusable(command) ? own.filter(hasPassed) : [];
    if (passes.at(-1) !== last && passes.length * 2 <= own.length) return [];
    return { command, passes, runs: own.length, sessions: unique(passes.map(({ id }) => sessionOfRow(id))).length };
  });
  return working
    .sort((a, b) => b.sessions - a.sessions || b.passes.length - a.passes.length)
    .slice(0, limit)
    .map(({ command, passes, runs }) => {
      const latest = passes.at(-1) as Run;
      return { ...citeEvent(archive, latest), command, folder: folderOf(archive, latest), passed: passes.length, runs };
    });
}

function isReusable(command: string): boolean {
  return (
    command !== "" && command.length <= MAX_COMMAND_LENGTH && !looksAround({ text: command }) && !ONE_OFF.test(command)
  );
}

function hasPassed({ outcome, output }: Run): boolean {
  return outcome === "ok" && !SHOWS_FAILURE.test(output ?? "");
}

function folderOf(archive: Archive, { place, text }: Run): string {
  const { root, cwd } = getPlace(archive, place);
  const target = text.match(/^\s*cd ["']?([^&;]+?)["']?\s*[&;]/)?.[1] ?? ".";
  const folder = resolve(cwd, target);
  return `${folder}/`.startsWith(`${root}/`) && !target.startsWith("~") ? relative(root, folder) || "." : target;
}
