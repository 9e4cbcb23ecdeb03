import { expect, test } from "vitest";
import { parseLine } from "../../lib/sources/codex/records.ts";

test("when a patch fails in an older file, the edit of each of its files has failed", () => {
  const input = "*** Begin Patch\n*** Update File: /shop/cart.ts\n*** Add File: /shop/tax.ts\n*** End Patch";
  const payloads = [
    { type: "custom_tool_call", name: "apply_patch", call_id: "c1", input },
    { type: "custom_tool_call_output", call_id: "c1", output: "Exit code: 1\nOutput:\nNo such line" },
  ];
  const memory = {};
  const [edits, results] = payloads.map((payload) => {
    const line = JSON.stringify({ timestamp: "2026-03-02T10:00Z", type: "response_item", payload });
    return parseLine(Buffer.from(line), { path: "rollout.jsonl", session: "s" }, memory);
  });
  expect(edits).toMatchObject([{ path: "/shop/cart.ts" }, { path: "/shop/tax.ts" }]);
  expect(results).toMatchObject(edits.map(({ id }) => ({ call: id, outcome: "failed", text: "No such line" })));
});
