import { randomInt } from "node:crypto";
import { join } from "node:path";
import fc from "fast-check";
import { messageOf } from "../../../lib/system/errors.ts";
import { MINUTE } from "../../../lib/system/time.ts";
import type { Subject } from "../subject.ts";
import { checkMachine, createMachine } from "./machine.ts";
import { STEPS, type World } from "./steps.ts";

const LONGEST = 30;
const SHRINKING_TIME = MINUTE;

/** `pick` and `killAt` are explained in steps.ts. */
export type Step = [name: keyof typeof STEPS, home: number, pick?: number, killAt?: number];

const OPENING: Step[] = [
  ["work", 0],
  ["work", 1, 3],
];
const common: Step[0][] = ["work", "work", "export", "export", "import", "import"];
const anyStep: fc.Arbitrary<Step> = fc.tuple(
  fc.noBias(fc.constantFrom(...common, ...(Object.keys(STEPS) as Step[0][]))),
  fc.noBias(fc.nat(1)),
  fc.noBias(fc.nat(11)),
  fc.oneof({ arbitrary: fc.constant(0), weight: 2 }, fc.integer({ min: 1, max: 12 })),
);

/** The scenario of `npm run stress`. The variable SEED repeats a run. */
export function sequences({ product }: Subject, runs = 30): Promise<string> {
  return checkSequences(product, { runs, length: LONGEST, seed: Number(process.env.SEED ?? randomInt(2 ** 31)) });
}

/** Throws with the seed and the shortest failing steps that it could find, which `play` takes as they are printed. */
export async function checkSequences(
  dist: string,
  { runs, length, seed }: { runs: number; length: number; seed: number },
): Promise<string> {
  let played = 0;
  for (const drawn of fc.sample(fc.array(anyStep, { minLength: length, maxLength: length }), { numRuns: runs, seed })) {
    const steps = [...OPENING, ...drawn];
    played += await play(dist, steps).catch(async (error) => {
      throw new Error(`Seed ${seed}: ${await shrink(dist, steps, error)}`);
    });
  }
  return `${played} steps in ${runs} sequences from seed ${seed}; nothing was lost or leaked`;
}

/** Leaves out ever smaller parts for as long as the rest fails. fast-check's own shrinking needs too many runs. */
async function shrink(dist: string, failing: Step[], firstError: unknown): Promise<string> {
  let [steps, error] = [failing, firstError];
  const deadline = Date.now() + SHRINKING_TIME;
  for (const size of [8, 3, 1])
    for (let end = steps.length; end >= size && Date.now() < deadline; end -= size) {
      const fewer = steps.toSpliced(end - size, size);
      await play(dist, fewer).catch((other) => {
        [steps, error] = [fewer, other];
      });
    }
  return `${messageOf(error)}\nSteps: ${JSON.stringify(steps)}`;
}

/** Plays the steps in two new homes, and checks a home after each of its steps. Returns how many could be done. */
export async function play(dist: string, steps: Step[]): Promise<number> {
  const [first, second] = [createMachine(0, dist), createMachine(1, dist)];
  const world: World = { machines: [first, second], facts: [], folder: join(first.root, "export") };
  let played = 0;
  try {
    for (const [name, home, pick = 0, killAt = 0] of steps) {
      const machine = home ? second : first;
      if ((await STEPS[name]({ ...world, machine, pick, killAt })) === false) continue;
      await checkMachine(machine, world.facts);
      played++;
    }
    return played;
  } finally {
    await Promise.all([first.remove(), second.remove()]);
  }
}
