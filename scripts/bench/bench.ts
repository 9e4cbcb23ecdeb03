import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { messageOf } from "../../lib/system/errors.ts";
import { MEGABYTE, TIME } from "./memory.ts";
import { formatHeader, formatReading } from "./report.ts";
import { ROWS } from "./rows.ts";
import { SHAPES } from "./shapes.ts";
import { type Subject, setUpSubject } from "./subject.ts";

const LEGEND = `Medians of whole processes. N is \`node -e 0\` and P a script that parses every line of the history,
each run in turn with what it is compared to. The targets are set for a history of 1 GB.`;

const command = new Command("npm run bench --")
  .description("Times the installed product in a scratch home.")
  .argument("[history]", "a folder that holds projects/; it is copied, never changed (default: a generated history)")
  .addOption(new Option("--only <name...>", "measure only these").choices(Object.keys(ROWS)))
  .addOption(new Option("--shape <name>", "the history to generate").choices(Object.keys(SHAPES)).default("usual"))
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();

try {
  if (!existsSync(TIME)) throw new Error(`The bench reads peak memory with ${TIME}. Install the package "time".`);
  const { only, shape } = command.opts<{ only?: string[]; shape: keyof typeof SHAPES }>();
  const subject = await setUpSubject(command.args[0], SHAPES[shape]);
  await measureRows(subject, only).finally(subject.home.remove);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}

async function measureRows(subject: Subject, only?: string[]): Promise<void> {
  const history = `${subject.transcripts.length} transcripts, ${Math.round(subject.bytes / MEGABYTE)} MB`;
  console.log(`${history}; Node ${process.versions.node}; ${availableParallelism()} cores\n\n${formatHeader()}`);
  for (const [name, measure] of Object.entries(ROWS)) {
    if (only && !only.includes(name)) continue;
    for (const reading of await measure(subject)) console.log(formatReading(name, reading));
    await subject.home.stopWorker();
  }
  console.log(`\n${LEGEND}`);
}
