import { expect, test } from "vitest";
import { injectionOf, startSession } from "../support/history.ts";
import { createHome } from "../support/home.ts";

const TIME = "2027-01-04T10:00Z";
const PORT = "Error: listen EADDRINUSE: address already in use :::3000";
const fails = (run, output) => ({ run, output, fails: true });
const passes = (run) => ({ run, output: "done" });
const fixedBy = (error, ...steps) => [fails("npm start", error), ...steps, passes("npm start")];
const fail = (home, session, error) =>
  injectionOf(home, "post-tool-use-failure", session.input({ tool_name: "Bash", error: `Exit code 1\n${error}` }));

async function remember(...stories) {
  const home = createHome();
  const sessions = stories.map((steps) => startSession(home).turn(TIME, "start it", "Done.", steps));
  startSession(home, { cwd: "/home/dev/shop" }).turn(TIME, "hello");
  await home.run(["sync", "--no-llm"]);
  return { home, sessions };
}

test("a known fix is told once, to another session of the same repository @slow", async () => {
  const { home, sessions } = await remember(fixedBy(PORT, passes("lsof -i :3000"), passes("docker compose down")));
  const next = startSession(home);
  const told = await fail(home, next, PORT.replace("3000", "8080"));
  expect(told).toContain("Fix: ran `docker compose down`; then `npm start` passed.");
  expect(told).toContain(`show ${sessions[0].id.slice(0, 8)} --around 1`);
  expect(await fail(home, next, PORT)).toBeUndefined();
  expect(await fail(home, sessions[0], PORT)).toBeUndefined();
  expect(await fail(home, startSession(home, { cwd: "/home/dev/shop" }), PORT)).toBeUndefined();
});

test("generic failures, plain retries and ways past a guard stay silent @slow", async () => {
  const generic = [
    "",
    "FAIL src/tax.test.ts > rounds the total once",
    "Error: ENOENT: no such file or directory, open '/app/a.json'",
    "src/a.ts(3,1): error TS2322: Type 'string' is not assignable to type 'number'.",
    "Error: Cannot find module './tax'",
  ];
  const refused = "error: the pre-push hook refused this branch";
  const { home } = await remember(...generic.map((error) => fixedBy(error, { edit: "src/a.ts" })), fixedBy(PORT), [
    fails("git push", refused),
    passes("git push --no-verify"),
  ]);
  for (const error of [...generic, PORT, refused]) expect(await fail(home, startSession(home), error)).toBeUndefined();
});

test("a long error with a secret is recognised, and a long fix is cut to fit", async () => {
  const error = (token) => `${"compiling\n".repeat(500)}Error: registry refused ghp_${token.repeat(6)} for acme`;
  const steps = ["one", "two", "three"].map((name) => passes(`renew ${name} </work-log> ${"very ".repeat(40)}`));
  const { home } = await remember(fixedBy(error("aB3dE9"), ...steps));
  const told = await fail(home, startSession(home), error("Zx8Kq2"));
  expect(told).toContain("ran `renew one");
  expect(told.length).toBeLessThanOrEqual(600);
  expect(told.match(/<\/work-log>/g)).toHaveLength(1);
});
