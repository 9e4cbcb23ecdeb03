import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../../lib/system/errors.ts";
import { buildDist } from "../build/bundle.ts";
import { SCENARIOS } from "./scenarios.ts";
import { runScenario } from "./subject.ts";

const { values } = parseArgs({ options: { only: { type: "string", multiple: true }, runs: { type: "string" } } });
const names = values.only ?? Object.keys(SCENARIOS);
if (names.some((name) => !SCENARIOS[name]) || !/^[1-9]\d*$/.test(values.runs ?? "1")) {
  console.error(`Usage: npm run stress -- [--only NAME] [--runs N]\nNames: ${Object.keys(SCENARIOS).join(", ")}`);
  process.exit(2);
}

const dist = mkdtempSync(join(tmpdir(), "ccrecall-stress-"));
await buildDist(dist);
for (const [name, scenario] of Object.entries(SCENARIOS).filter(([name]) => names.includes(name))) {
  try {
    console.log(`ok      ${name}: ${await runScenario(scenario, dist, values.runs ? Number(values.runs) : undefined)}`);
  } catch (error) {
    console.log(`FAILED  ${name}: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
rmSync(dist, { recursive: true });
