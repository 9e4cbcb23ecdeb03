import type { StoredEvent } from "../archive/events.ts";

/** Signs that a program filled the prompt in from a template. */
const TEMPLATE_SIGNS = [
  // It gives the model a role.
  /^(?:You are|You're|Your (?:task|job|role) is|Act as)\b/,
  // It passes its data between tags.
  /^\s*<([a-z][\w-]*)[ >][\s\S]*<\/\1>/m,
  // It quotes a conversation.
  /^\W*(?:User|Human)\W*:[\s\S]*^\W*Assistant\W*:|\b(?:following|this) (?:conversation|transcript)\b[^\n]*:$|\b(?:conversation|transcript) below\b/im,
  // It asks for a label, as front ends do for each of a person's sessions.
  /^(?:Generate|Write|Create|Suggest) an? (?:[\w,-]+ ){0,4}(?:title|branch name|commit message)\b[^\n]*:\s*\S/,
  // It asks for a reply that a program can parse.
  /\b(?:respond|reply|answer|return|output) (?:with |in )?(?:only|strictly|(?:valid )?(?:JSON|XML))\b/i,
];
const DATA_REPLY = /^(?:```(?:json|xml)\s+)?(?:<[a-z][\w-]*[ >/]|\{\s*"|\[\s*[{\]"])/;
/**
 * A hidden folder in a home folder, where tools keep their files. Worktrees that front ends keep there do not count.
 */
const TOOL_FOLDER = /^(?:[A-Z]:)?\/(?:root|(?:home|Users)\/[^/]+)\/\.(?!.*\/work(?:tree|space)s?\/)/;
const FEWEST_SIGNS = 2;
const FEWEST_SIGNS_WITH_TOOLS = 3;
/** The SDK has the model call this tool to give its reply in a fixed form. */
export const REPLY_TOOL = "StructuredOutput";
/** The patterns are matched against this many characters at each end of a prompt. */
const END_LENGTH = 2000;

/**
 * Whether a session that a program drove is that program's own task, such as taking notes on another session. A person
 * may show any one sign, so the first turn must show two, and every later turn one. Tools can do real work, so a
 * session that uses them must run in a tool's folder and show two further signs.
 */
export function isBackgroundRun(events: StoredEvent[], cwd: string, usesTools: boolean): boolean {
  const isInToolFolder = isToolFolder(cwd);
  if (usesTools && !isInToolFolder) return false;
  const [first = 0, ...later] = events.flatMap((event, index) =>
    event.kind === "prompt" ? countSigns(event, events[index + 1]) + Number(isInToolFolder) : [],
  );
  if (usesTools) return first >= FEWEST_SIGNS_WITH_TOOLS && later.every((signs) => signs >= FEWEST_SIGNS);
  return first >= FEWEST_SIGNS && later.every((signs) => signs > 0);
}

export function isToolFolder(cwd: string): boolean {
  return TOOL_FOLDER.test(cwd);
}

function countSigns({ text }: StoredEvent, next: StoredEvent | undefined): number {
  const ends = text.length > 2 * END_LENGTH ? `${text.slice(0, END_LENGTH)}\n${text.slice(-END_LENGTH)}` : text;
  const isAnsweredWithData = next?.tool === REPLY_TOOL || (next?.kind === "reply" && DATA_REPLY.test(next.text));
  return TEMPLATE_SIGNS.filter((sign) => sign.test(ends)).length + Number(isAnsweredWithData);
}
