import type { StoredEvent } from "../archive/events.ts";
import { endsOfOutput } from "./errors/ends.ts";

/** Commands that check work, so that their failure means the work is not done. */
const CHECKS = /\b(?:test|pytest|vitest|jest|rspec|lint|tsc|typecheck|check|clippy|vet|mypy|pyright)\b/;
/** A command with one of these words checks the work too, but it may also change something. */
const BUILDS = /\b(?:build|compile|make|deploy|migrate|tests|verify)\b/;
const CHECKS_OR_BUILDS = new RegExp(`${CHECKS.source}|${BUILDS.source}`, "g");
const REPAIRS = /\b(?:fix|write|install|add|generate|migrate|setup|seed|up|start)\b/;
const READS =
  /^(?:$|(?:cd|ls|cat|grep|rg|find|which|type|head|tail|echo|printf|pwd|wc|tree|diff|stat|file|ps|lsof|env(?! +\w+=)|test|sleep|jq|awk|true|sed(?! -i)|gh \w+ (?:view|list|checks)|git (?:status|log|diff|show|branch|remote|grep|blame|ls-files|rev-parse)|npm (?:ls|view)|dir|gci|gc|sls|findstr|where\.exe|(?:Get|Select|Test|Write|Measure|Resolve)-[A-Z]\w+|(?:Set|Push|Pop)-Location|Start-Sleep)(?: |$))|(?:^| )--(?:help|version)\b/;
const CHORES = /^(?:git|gh|sed|rm|mkdir|for|foreach|if|(?:New|Remove|Copy|Move|Rename)-Item)\b/;
const LANDS =
  /(?:^|[;&|({])\s*(?:git(?:\.exe)? (?:-[Cc] (?:"[^"]*"|'[^']*'|[^\s"']\S*) )*commit|gh pr merge|glab mr merge)\s/m;
/** Every command that `LANDS` matches holds one of these. */
export const LANDING_WORDS = ["commit", "merge"];
/** A check whose name holds one of these counts as "test". */
export const TEST_WORDS = ["test", "jest", "rspec"];
const MAKES_REPOSITORY = /\bgit (?:-C \S+ )?init\b/;
const LONGEST_REUSABLE = 100;
/** Inline scripts, scratch files and chores, which teach nothing about a repository. */
const ONE_OFF =
  /\s(?:git|echo|ls|grep) |\s-[ce] ["']|<<|\/tmp\/|\s--(?:help|version)\b|^(?:#|(?:cd|cp|mv|ln|touch|chmod|kill|pkill|open|curl|du|date|command|export)(?:\s|$))/;
const SHOWS_FAILURE =
  /^(?:--- )?FAIL|\b[1-9]\d* (?:fail|errors?\b)|\berror(?: TS\d+|\[\w+\])?:|\bERR!|command not found|is not recognized as|\bexit(?:ed with)? code [1-9]|BUILD FAILED/im;

/** What a command line runs, without the `cd`, variables, pipes and redirections around it: `npm test`, `go vet ./...`. */
export function coreOfCommand(command: string): string {
  const line = (command.split("\n", 1)[0] ?? "").replace(
    /^(?:\s*(?:cd|Set-Location|Push-Location) [^&;]+(?:&&|;)|\s*\$env:\w+ *=[^;]*;|\s*[A-Z_]+=\S*\s|\s*timeout \d+\w?\s)+/,
    "",
  );
  return line.replace(/\s+(?:\d?>|\|(?!\|)|; *echo\b).*/, "").trim();
}

/** The core of each command in a chain such as `npm ci && npm test`. */
export function listLinks(command: string): string[] {
  const line = (command.split("\n", 1)[0] ?? "").replace(/^\((.*)\)$/, "$1");
  const links = line.split(/&&|;|\|\|/).map((link) => coreOfCommand(link.trim()));
  return links.filter((link) => !/^(?:cd |(?:Set|Push)-Location |\$env:\w+ *=)/.test(link));
}

export function isCheck(event: StoredEvent): boolean {
  return listChecks(event).length > 0;
}

/** What a command checks, such as "test" and "lint". */
export function listChecks(event: StoredEvent): string[] {
  const words =
    event.action === "run" && !looksAround(event) ? event.text.split("\n", 1)[0]?.match(CHECKS_OR_BUILDS) : undefined;
  return words?.map((word) => (TEST_WORDS.some((each) => word.includes(each)) ? "test" : word)) ?? [];
}

/**
 * Whether the command only inspects or does a chore. Its failure, as when it finds nothing, says nothing about the
 * work.
 */
export function looksAround({ text }: Pick<StoredEvent, "text">): boolean {
  const [first = ""] = listLinks(text);
  return READS.test(first) || CHORES.test(first);
}

/** An edit, or a command that does more than inspect and check. */
export function changesSomething({ action, outcome, text }: StoredEvent): boolean {
  if (outcome !== "ok") return false;
  if (action !== "run") return action === "edit";
  const writes = /^(?:echo|cat|printf)\b[^|&\n]*[^2]>>? *(?!\/dev\/|\/tmp\/)[\w.~/]/.test(text);
  return writes || listLinks(text).some((link) => !READS.test(link) && (!CHECKS.test(link) || REPAIRS.test(link)));
}

export function onlyReads({ text }: StoredEvent): boolean {
  return listLinks(text).every((link) => READS.test(link));
}

/** Whether the core of a command is worth running again another day. */
export function isReusable(core: string): boolean {
  return core.length <= LONGEST_REUSABLE && !looksAround({ text: core }) && !ONE_OFF.test(core);
}

/** A commit or a merge. A quiet commit prints no hash, so it is recognised only by its command. */
export function landsWork({ kind, action, outcome, text }: StoredEvent): boolean {
  if (kind === "commit") return true;
  return action === "run" && outcome === "ok" && LANDS.test(text) && !makesRepository(text);
}

export function makesRepository(command: string): boolean {
  return MAKES_REPOSITORY.test(command);
}

/** A command that ran to its end: it was neither declined nor cut off. */
export function isFinishedRun({ action, outcome }: StoredEvent): boolean {
  return action === "run" && (outcome === "ok" || outcome === "failed");
}

/** A pipe or a second command hides the exit code, so the output is then checked for signs of failure. */
export function hasPassed({ outcome, text, output }: Pick<StoredEvent, "outcome" | "text" | "output">): boolean {
  return outcome === "ok" && !(/[|;]/.test(text) && SHOWS_FAILURE.test(endsOfOutput(output)));
}
