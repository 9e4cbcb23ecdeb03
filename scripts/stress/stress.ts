import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { messageOf } from "../../lib/system/errors.ts";
import { buildDist } from "../build/bundle.ts";
import { SCENARIOS } from "./scenarios.ts";
import { runScenario } from "./subject.ts";

const { only, runs } = new Command("npm run stress --")
  .description("Runs the product through faults, in scratch homes.")
  .addOption(new Option("--only <name...>", "run only these").choices(Object.keys(SCENARIOS)))
  .option("--runs <n>", "how many kills, sequences, hooks, odd inputs or full disks", (value) => {
    if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("It must be a whole number above 0.");
    return Number(value);
  })
  .parse()
  .opts<{ only?: string[]; runs?: number }>();

const dist = mkdtempSync(join(tmpdir(), "ccrecall-stress-"));
await buildDist(dist);
for (const [name, scenario] of Object.entries(SCENARIOS).filter(([name]) => !only || only.includes(name))) {
  try {
    console.log(`ok      ${name}: ${await runScenario(scenario, dist, runs)}`);
  } catch (error) {
    console.log(`FAILED  ${name}: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
rmSync(dist, { recursive: true });
