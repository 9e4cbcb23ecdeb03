import type { StoredEvent } from "../../archive/events.ts";
import { coreOfCommand } from "../../turns/commands.ts";

const READS =
  /^(?:$|(?:cd|ls|cat|grep|rg|find|which|type|head|tail|echo|printf|pwd|wc|tree|diff|stat|file|ps|lsof|env|test|sleep|jq|awk|true|sed(?! -i)|gh \w+ (?:view|list|checks)|git (?:status|log|diff|show|branch|remote|grep|blame|ls-files|rev-parse)|npm (?:ls|view))(?: |$))|(?:^| )--(?:help|version)\b/;
const CHECKS = /\b(?:test|pytest|vitest|jest|rspec|lint|tsc|typecheck|check|clippy|vet|mypy|pyright)\b/;
const REPAIRS = /\b(?:fix|write|install|add|generate|migrate|setup|seed|up|start)\b/;

/** The same call again, whatever its folder, variables and pipes, alone or as a link of a chain. */
export function isRerun(later: StoredEvent, failed: StoredEvent): boolean {
  if (later.tool !== failed.tool) return false;
  if (failed.action !== "run")
    return later.ref === failed.ref && (failed.action === "edit" || later.text === failed.text);
  const links = listLinks(later.text);
  return isSameScript(later, failed) && listLinks(failed.text).every((link) => links.includes(link));
}

/** The same work asked for in other words: through another wrapper or program, or with more flags. */
export function isRewording(later: StoredEvent, failed: StoredEvent): boolean {
  if (later.action !== "run" || failed.action !== "run" || onlyReads(later) || !isSameScript(later, failed))
    return false;
  const [before, after] = [wordsOf(failed), wordsOf(later)];
  const dropped = before.filter((word) => !after.includes(word));
  const added = after.filter((word) => !before.includes(word));
  if (dropped.length === 0 && added.every((word) => word.startsWith("-"))) return true;
  if (before.at(-1) !== after.at(-1)) return false;
  return dropped.length === 0 || (dropped.length === 1 && dropped[0] === before[0] && added.length <= 2);
}

/** Whether more than the pipes and redirections at its end differ. */
export function isRunDifferently(later: StoredEvent, failed: StoredEvent): boolean {
  const leadOf = ({ text }: StoredEvent): string => text.slice(0, text.indexOf(coreOfCommand(text)));
  return leadOf(later) !== leadOf(failed) || listLinks(later.text)[0] !== listLinks(failed.text)[0];
}

/** An edit, or a command that does more than look and check. */
export function changesSomething({ action, outcome, text }: StoredEvent): boolean {
  if (outcome !== "ok") return false;
  if (action !== "run") return action === "edit";
  const writes = /^(?:echo|cat|printf)\b[^|&\n]*[^2]>>? *(?!\/dev\/|\/tmp\/)[\w.~/]/.test(text);
  return writes || listLinks(text).some((link) => !READS.test(link) && (!CHECKS.test(link) || REPAIRS.test(link)));
}

export function onlyReads({ text }: StoredEvent): boolean {
  return listLinks(text).every((link) => READS.test(link));
}

/** Inline scripts share their first line and nothing else. A commit is the same command whatever its message. */
function isSameScript(later: StoredEvent, failed: StoredEvent): boolean {
  return !failed.text.includes("\n") || later.text === failed.text || /\bgit commit\b/.test(failed.text);
}

function listLinks(command: string): string[] {
  const line = (command.split("\n", 1)[0] ?? "").replace(/^\((.*)\)$/, "$1");
  const links = line.split(/&&|;|\|\|/).map((link) => coreOfCommand(link.trim()));
  return links.filter((link) => !link.startsWith("cd "));
}

function wordsOf({ text }: StoredEvent): string[] {
  return listLinks(text).join(" ").split(/\s+/);
}
