import { expect, test } from "vitest";
import { idOfDecision } from "../../lib/events/findings.ts";
import { editDay, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

test("a finding is quoted with the message that it cites, and an overruled decision is marked", async () => {
  const home = createHome();
  startSession(home, { id: "first" }).turn("2026-03-02T10:00Z", "set up the basket", "Set it up.");
  startSession(home, { id: "second" }).turn("2026-03-05T10:00Z", "move the basket", "Moved it.");
  await home.run(["sync", "--no-llm"]);
  const old = "Carts live in Redis";
  const addLine = (date, line) => editDay(home, date, (day) => day.replace(/(session:.*\n)/, `$1    - ${line}\n`));
  addLine("2026-03-02", `decision: ${old} · why: speed (agent, message 2)`);
  addLine(
    "2026-03-05",
    `decision: Carts live in Postgres · why: durability (user, message 1, contradicts ${idOfDecision({ text: old })})`,
  );
  await home.run(["sync", "--no-llm"]);
  const { stdout } = await home.run(["search", "where do carts live"]);
  expect(stdout).toMatch(
    /#1 log: decision \(user\): Carts live in Postgres · why: durability\n.*show second --around 1/,
  );
  expect((await home.run(["search", "carts in Redis"])).stdout).toContain(
    "#2 log: overruled on 2026-03-05, decision (agent): Carts live in Redis",
  );
});
