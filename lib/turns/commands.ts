import type { StoredEvent } from "../archive/events.ts";
import { endsOfOutput } from "./errors/ends.ts";

/** Commands that check work, so that their failure means the work is not done. */
const CHECK =
  /\b(?:test|tests|pytest|vitest|jest|rspec|build|compile|lint|tsc|typecheck|check|clippy|vet|make|verify|mypy|deploy|migrate)\b/g;
const LOOKS_AROUND =
  /^(?:cd [^&;]*(?:&&|;)\s*)?(?:ls|cat|grep|rg|find|which|head|tail|git|gh|test|echo|sed|rm|mkdir|wc|sleep|for|if)\b/;
const LONGEST_REUSABLE = 100;
/** Inline scripts, scratch files and chores, which teach nothing about a repository. */
const ONE_OFF =
  /\s(?:git|echo|ls|grep) |\s-[ce] ["']|<<|\/tmp\/|\s--(?:help|version)\b|^(?:#|(?:cd|pwd|cp|mv|ln|touch|chmod|kill|pkill|ps|lsof|open|curl|awk|tree|diff|file|stat|du|date|printf|command|export|jq)(?:\s|$))/;
const SHOWS_FAILURE =
  /^(?:--- )?FAIL|\b[1-9]\d* (?:fail|errors?\b)|\berror(?: TS\d+|\[\w+\])?:|\bERR!|command not found|\bexit(?:ed with)? code [1-9]|BUILD FAILED/im;

/** What a command line runs, without the `cd`, variables, pipes and redirections around it: `npm test`, `go vet ./...`. */
export function coreOfCommand(command: string): string {
  const line = (command.split("\n", 1)[0] ?? "").replace(
    /^(?:\s*cd [^&;]+(?:&&|;)|\s*[A-Z_]+=\S*\s|\s*timeout \d+\w?\s)+/,
    "",
  );
  return line.replace(/\s+(?:\d?>|\|(?!\|)|; *echo\b).*/, "").trim();
}

export function isCheck(event: StoredEvent): boolean {
  return listChecks(event).length > 0;
}

/** What a command checks, such as "test" and "lint". */
export function listChecks(event: StoredEvent): string[] {
  const words = event.action === "run" && !looksAround(event) ? event.text.split("\n", 1)[0]?.match(CHECK) : undefined;
  return words?.map((word) => (/test|jest|rspec/.test(word) ? "test" : word)) ?? [];
}

/** Such a command fails when it finds nothing, which says nothing about the work. */
export function looksAround({ text }: Pick<StoredEvent, "text">): boolean {
  return LOOKS_AROUND.test(text);
}

/** Whether the core of a command is worth running again another day. */
export function isReusable(core: string): boolean {
  return core !== "" && core.length <= LONGEST_REUSABLE && !looksAround({ text: core }) && !ONE_OFF.test(core);
}

/** A command that ran to its end: it was neither declined nor cut off. */
export function isFinishedRun({ action, outcome }: StoredEvent): boolean {
  return action === "run" && (outcome === "ok" || outcome === "failed");
}

/** A pipe or a second command hides the exit code, so then the output has to tell. */
export function hasPassed({ outcome, text, output }: Pick<StoredEvent, "outcome" | "text" | "output">): boolean {
  return outcome === "ok" && !(/[|;]/.test(text) && SHOWS_FAILURE.test(endsOfOutput(output)));
}
