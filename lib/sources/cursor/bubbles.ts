import { asCount, asFields, asNumber, asText, type Fields } from "../../system/json.ts";
import type { Step } from "./chat.ts";
import { readCalls } from "./tools.ts";
import { asMoment, asNested } from "./values.ts";

const FROM_USER = 1;

/** One message in the editor: a prompt, a piece of a reply, or a call together with its result. */
export function readBubble(bubble: Fields, cwd: string | undefined, chatModel: string): Step[] {
  const time = timeOfBubble(bubble);
  const text = (asText(bubble.text) || asText(bubble.rawText)).trim();
  if (isPrompt(bubble)) return text && !bubble.isSimulatedMsg ? [{ time, event: { kind: "prompt", text } }] : [];
  const tool = asFields(bubble.toolFormerData);
  const named = { ...asNested(tool.params), ...asNested(tool.rawArgs) };
  // A patch is not JSON.
  const calls = tool.name ? readCalls(tool.name, { patch: tool.rawArgs, ...named }, cwd) : [];
  const { inputTokens, outputTokens } = asFields(bubble.tokenCount);
  const model = asText(asFields(bubble.modelInfo).modelName) || chatModel || "default";
  const tokens = { model, sent: asCount(inputTokens), output: asCount(outputTokens) };
  return [
    ...(text && !bubble.isThought ? [{ time, event: { kind: "reply", text } } as const] : []),
    ...calls.map((event) => ({ time, event, result: readResult(tool) })),
    ...(tokens.output > 0 ? [{ time, tokens }] : []),
  ];
}

export function isPrompt(bubble: Fields): boolean {
  return bubble.type === FROM_USER;
}

export function timeOfBubble({ createdAt, timestamp, timingInfo }: Fields): number | undefined {
  const { clientRpcSendTime, clientStartTime } = asFields(timingInfo);
  return [createdAt, timestamp, clientRpcSendTime, clientStartTime].map(asMoment).find(Boolean);
}

/** Undefined while the call is running. A failed command may still have the status `completed`. */
function readResult({ status, result, error, userDecision, additionalData }: Fields): Step["result"] {
  const { output, exitCode, exitCodeV2, rejected } = asNested(result);
  const { modelVisibleErrorMessage, clientVisibleErrorMessage } = asNested(error);
  const text = asText(output) || asText(modelVisibleErrorMessage) || asText(clientVisibleErrorMessage);
  if (userDecision === "rejected" || rejected === true || status === "cancelled") return { outcome: "declined", text };
  if (status !== "completed" && status !== "error") return undefined;
  const code = asNumber(exitCodeV2 ?? exitCode);
  const hasFailed =
    status === "error" || code !== 0 || (output !== undefined && asFields(additionalData).status === "error");
  return { outcome: hasFailed ? "failed" : "ok", text };
}
