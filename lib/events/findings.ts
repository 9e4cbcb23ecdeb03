import { shortHash } from "../system/hash.ts";
import { escapeInline } from "../text/markdown.ts";

// A finding is a line of an entry that the model writes after reading the conversation. It ends with the number of the
// message that it is based on, which also distinguishes it from the user's own lines:
//
//   decision: Keep sessions in Postgres · why: one store to back up · over: Redis (user, message 12)

const CITATION = /^(.+) \((?:(user|plan|agent), )?message (\d+)(?:, contradicts (\w+))?\)$/;

export interface Finding {
  text: string;
  /** The cited message's number in the session, as `show --around` takes it. */
  message: string;
}

/** Unknown fields are empty. */
export interface DecisionFinding extends Finding {
  why: string;
  over: string;
  /** `user`, `agent`, or `plan` for a plan that the user accepted. */
  by: string;
  /** The id of a decision that this one contradicts. The later of the two overrules the earlier. */
  contradicts: string;
}

export interface ErrorFinding extends Finding {
  fix: string;
}

export interface Findings {
  decisions: DecisionFinding[];
  rules: Finding[];
  open: Finding[];
  errors: ErrorFinding[];
}

export const FINDING_LINES = {
  decisions: describeLine<DecisionFinding>("decision", ["why", "over"]),
  rules: describeLine<Finding>("rule", []),
  errors: describeLine<ErrorFinding>("error", ["fix"]),
  open: describeLine<Finding>("open", []),
};

export function idOfDecision({ text }: Pick<Finding, "text">): string {
  return shortHash(text);
}

/** `parts` are the fields that follow the text, each after its name. */
function describeLine<Item extends Finding>(
  label: string,
  parts: (keyof Item & string)[],
): { label: string; write(items: Item[]): string[]; read(line: string): Item[] } {
  const separator = new RegExp(` · (?=(?:${parts.join("|")}): )`);
  return {
    label,
    write: (items) =>
      items.map((item) => {
        const named = parts.flatMap((part) => (item[part] ? `${part}: ${item[part]}` : []));
        return `${escapeInline([item.text, ...named].join(" · "))} (${formatCitation(item)})`;
      }),
    read(line) {
      const [, body, by = "", message, contradicts = ""] = line.match(CITATION) ?? [];
      if (!body) return [];
      const [text, ...named] = body.split(separator);
      const fields = parts.map((part) => {
        const found = named.find((each) => each.startsWith(`${part}: `));
        return [part, found?.slice(`${part}: `.length) ?? ""];
      });
      return [{ text, message, ...Object.fromEntries(fields), ...(label === "decision" && { by, contradicts }) }];
    },
  };
}

function formatCitation({ by, message, contradicts }: Partial<DecisionFinding>): string {
  return [by, `message ${message}`, contradicts && `contradicts ${contradicts}`].filter(Boolean).join(", ");
}
