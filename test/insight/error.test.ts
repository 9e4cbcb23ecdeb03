import { expect, test } from "vitest";
import { startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const missing = (folder, line) =>
  `> build\n\x1b[31m${folder}/db.ts:${line}: Error: relation "invoices" does not exist (request 9f3a${line}c1d7)\x1b[0m\n    at run (${folder}/db.ts:${line}:3)`;
const ERROR = missing("/home/dev/acme-api", 12);
const fails = (run, output = ERROR) => ({ run, output, fails: true });
const passes = (run, output = "done") => ({ run, output });

async function lookUp(steps, prompt = "run it") {
  const home = createHome();
  const session = startSession(home).turn("2027-01-04T10:00Z", prompt, "Done.", steps);
  await home.run(["sync", "--no-llm"]);
  const { occurrences } = await home.json(["error", missing("/srv/other", 977).replaceAll("\n", "\r\n")]);
  return { home, session, occurrences };
}

test("an error is found whatever its paths, numbers and ids, with only the steps that ended it @slow", async () => {
  const { home, session, occurrences } = await lookUp([
    fails("npm test"),
    { edit: "wrong-guess.ts" },
    fails("npm test 2>&1"),
    passes("git status"),
    { edit: "db/001.sql" },
    passes("npm run migrate"),
    fails("npm test", "Error: the tax is off by a cent"),
    { edit: "tax.ts" },
    passes("npm test | tail -5"),
  ]);
  expect(occurrences).toMatchObject([
    { session: session.id, count: 2, fix: { files: ["db/001.sql"], commands: ["npm run migrate"], message: 9 } },
  ]);
  const { stdout } = await home.run(["error", '"invoices" does not exist']);
  expect(stdout).toContain("Fix: ran `npm run migrate`; changed db/001.sql; then `npm test | tail -5` passed");
  expect(stdout).toContain(`ccrecall show ${session.id.slice(0, 8)} --around 3`);
  expect((await home.json(["error", 'relation "users" does not exist'])).occurrences).toEqual([]);
  expect((await home.json(["error", ERROR, "--since", "2027-01-05"])).occurrences).toEqual([]);
});

test("a flag, a variable or a wrapper can be the fix", async () => {
  const home = createHome();
  const commands = ["npm test -- --migrate", "DB=test npm test", "dotenv npm test"];
  for (const command of commands)
    startSession(home).turn("2027-01-04T10:00Z", "run it", "Done.", [fails("npm test"), passes(command)]);
  await home.run(["sync", "--no-llm"]);
  const { occurrences } = await home.json(["error", ERROR]);
  expect(occurrences.map(({ fix }) => fix.summary).sort()).toEqual(
    commands.map((command) => `ran \`${command}\` instead, which passed`).sort(),
  );
});

test("a pipe that hides the exit code is no pass, nor is a narrower run, and a search is no occurrence", async () => {
  const piped = passes("npm test | tail", ERROR);
  const steps = [piped, { edit: "db.ts" }, piped, passes("npm test tax"), passes("grep -r relation logs", ERROR)];
  expect((await lookUp(steps)).occurrences).toMatchObject([{ source: "printed", count: 2, fix: null }]);
});

test("an error pasted into a prompt is found, with what was changed afterwards", async () => {
  const { home } = await lookUp([{ edit: "db.ts" }], `why this?\n${ERROR}`);
  const { stdout } = await home.run(["error", ERROR]);
  expect(stdout).toContain("In a prompt: ");
  expect(stdout).toContain("no fix seen; changed afterwards: db.ts");
});

test("an empty history has no fix, and a bare exit code is refused", async () => {
  const home = createHome();
  expect(await home.run(["error", "boom"])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching("no fix seen"),
  });
  expect(await home.attempt(["error", "Exit code 1"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching("words"),
  });
});
