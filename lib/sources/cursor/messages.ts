import { asFields, asList, asText, asTime, type Fields } from "../../system/json.ts";
import type { Step } from "./chat.ts";
import { readCalls } from "./tools.ts";

const TYPED = /<user_query>([\s\S]*)<\/user_query>/;
/** A message without a `<user_query>` that begins with a tag was written by Cursor itself. */
const INJECTED = /^<[a-z]+(?:_[a-z]+)+[ >]|^<rules>|^\[Previous conversation summary\]/;
const TIMESTAMP = /<timestamp>\w+, ([^<]+?) \(UTC(?:([+-])(\d+)(?::(\d\d))?)?\)<\/timestamp>/;
const SHELL_OUTPUT = /^Exit code: (-?\d+)\s+(?:Command output:\s+```\n?([\s\S]*?)\n?```(?![\s\S]*```))?/;

/** The messages that went to and from the model, as the CLI's store and the transcript files hold them. */
export function readMessages(messages: Fields[], cwd: string | undefined): Step[] {
  const calls = new Map<unknown, Step[]>();
  return messages.flatMap((message): Step[] => {
    if (isSummary(message)) return [{ event: { kind: "compaction", text: "" } }];
    const parts = listParts(message);
    if (message.role === "user") return readPrompt(parts.map(({ text }) => asText(text)).join("\n"));
    return parts.flatMap((part): Step[] => {
      if (part.type === "tool-result")
        for (const call of calls.get(part.toolCallId) ?? []) call.result = readResult(part, message);
      if (message.role !== "assistant") return [];
      if (part.type === "text") return readReply(asText(part.text));
      if (part.type !== "tool-call" && part.type !== "tool_use") return [];
      const steps = readCalls(part.toolName ?? part.name, part.args ?? part.input, cwd).map((event) => ({ event }));
      calls.set(part.toolCallId, steps);
      return steps;
    });
  });
}

/** A summary takes the place of the messages before it. */
export function isSummary(message: Fields): boolean {
  return optionsOf(message).isSummary === true;
}

/** The folder that Cursor named to the model at the start of the chat. */
export function findWorkspacePath(messages: Fields[]): string | undefined {
  const texts = messages.filter(({ role }) => role === "user").flatMap(listParts);
  const preamble = texts.map(({ text }) => asText(text)).find((text) => text.startsWith("<user_info>"));
  return preamble?.match(/^Workspace Path: (.+)$/m)?.[1]?.trim();
}

function listParts(message: Fields): Fields[] {
  const content = message.content ?? asFields(message.message).content;
  return typeof content === "string" ? [{ type: "text", text: content }] : asList(content);
}

function readPrompt(sent: string): Step[] {
  const typed = sent.match(TYPED)?.[1];
  const text = (typed ?? sent.replace(TIMESTAMP, "")).trim();
  if (!text || (typed === undefined && INJECTED.test(text))) return [];
  return [{ event: { kind: "prompt", text }, time: readTimestamp(sent.replace(TYPED, "")) }];
}

/** As in `Sunday, Jul 26, 2026, 1:06 PM (UTC+3)`. */
function readTimestamp(text: string): number | undefined {
  const [, local, sign = "+", hours = "0", minutes = "00"] = text.match(TIMESTAMP) ?? [];
  return local ? asTime(`${local.replace(/\s/g, " ")} GMT${sign}${hours.padStart(2, "0")}${minutes}`) : undefined;
}

function readReply(said: string): Step[] {
  const text = said.replace(/<think(?:ing)?>[\s\S]*?<\/think(?:ing)?>|^\[REDACTED\]$/gm, "").trim();
  return text ? [{ event: { kind: "reply", text } }] : [];
}

function readResult(part: Fields, message: Fields): Step["result"] {
  const { isError, output } = asFields(optionsOf(message).highLevelToolCallResult);
  const printed = asText(part.result);
  const [, code = "0", text = printed] = printed.match(SHELL_OUTPUT) ?? [];
  if (asFields(output).rejected) return { outcome: "declined", text };
  return { outcome: isError === true || part.isError === true || code !== "0" ? "failed" : "ok", text };
}

function optionsOf({ providerOptions }: Fields): Fields {
  return asFields(asFields(providerOptions).cursor);
}
