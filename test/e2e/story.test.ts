import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test, vi } from "vitest";
import { createClaudeHome } from "./harness.ts";
import { answerSummarizer, entryNumbers } from "./summariser.ts";

const SETTINGS = '{\n    "cleanupPeriodDays": 90,\n    "verbose": true\n}\n';
const SUMMARY = "Fixed the TLS handshake by raising the OpenSSL key size to 2048 bits.";

function answerUser(request) {
  if (request.latest.includes("handshake fails")) return { tool: "Bash", input: { command: "cat tls.conf" } };
  if (request.latest.includes("bits = 1024")) return { text: "OpenSSL 3 refuses 1024-bit keys." };
  return { text: "Done." };
}

test("work done in one session is logged, summarised, and recalled in the next", async () => {
  const home = await createClaudeHome((request) => answerSummarizer(request, SUMMARY) ?? answerUser(request));
  const { requests } = home.api;
  const project = join(home.root, "acme-api");
  mkdirSync(project);
  await home.exec("git", ["init", "--initial-branch=fix/tls"], { cwd: project });
  writeFileSync(join(project, "tls.conf"), "bits = 1024\n");
  const readLog = () =>
    readdirSync(home.path("work-timeline"))
      .filter((name) => name.endsWith(".md"))
      .map((name) => home.read(`work-timeline/${name}`))
      .join("");

  home.write("settings.json", SETTINGS);
  await home.run(["install", "--yes", "--bucket-min", "1", "--no-schedule"]);

  const first = await home.converse(project, "the handshake fails since the upgrade");
  await vi.waitFor(() => expect(readLog()).toContain("the handshake fails since the upgrade"), 20_000);
  expect(readLog()).toContain("**acme-api** · `fix/tls`");

  await vi.waitFor(() => expect(readLog()).toContain(SUMMARY), { timeout: 150_000, interval: 500 });
  const summaryRequests = requests.filter((request) => entryNumbers(request).length > 0);
  expect(summaryRequests.map((request) => request.latest).join()).toContain("OpenSSL 3 refuses 1024-bit keys");
  expect(summaryRequests[0]).toMatchObject({ toolCount: 0, model: expect.stringContaining("haiku") });

  const second = await home.converse(project, "when did I fix that OpenSSL thing?");
  expect(requests.find((request) => request.toolCount > 0 && request.latest.includes("when did I")).latest).toContain(
    SUMMARY,
  );

  const third = await home.converse(project, "add a test for the OpenSSL key size");
  const ordinary = requests.find((request) => request.toolCount > 0 && request.latest.includes("add a test"));
  expect(ordinary.conversation).not.toMatch(/UserPromptSubmit hook|2048/);

  const transcripts = readdirSync(home.path("projects"), { recursive: true }).filter((name) => name.endsWith(".jsonl"));
  expect(transcripts.map((name) => basename(name, ".jsonl")).sort()).toEqual([first, second, third].sort());

  await home.run(["uninstall", "--yes"]);
  expect(home.read("settings.json")).toBe(SETTINGS);
  expect(readLog()).toContain(SUMMARY);
});

test("a question with no cue gets a fact from the middle of an earlier session", async () => {
  const replies = [
    ["uploads stall", { tool: "Bash", input: { command: "cat upload.conf && echo checked" } }],
    ["chunk = ", { text: "The proxy drops uploads above its buffer, so the chunk size went down to 384 KiB." }],
  ];
  const home = await createClaudeHome(
    ({ latest }) => replies.findLast(([cue]) => latest.includes(cue))?.[1] ?? { text: "Done." },
  );
  const project = join(home.root, "acme-api");
  mkdirSync(project);
  await home.exec("git", ["init"], { cwd: project });
  writeFileSync(join(project, "upload.conf"), "chunk = 4096\n");
  await home.run(["install", "--yes", "--no-schedule"]);
  await home.run(["config", "set", "dailyCallCap", "0"]);

  const earlier = await home.converse(project, "tidy the imports");
  for (const prompt of ["uploads stall", "update the footer"])
    await home.exec("claude", ["-p", prompt, "--resume", earlier, "--allowedTools", "Bash"], { cwd: project });
  await home.run(["sync", "--no-llm"]);

  await home.converse(project, "what chunk size gets uploads through the proxy?");
  expect(home.api.requests.findLast(({ toolCount }) => toolCount > 0).latest).toMatch(/<work-log>[\s\S]*384 KiB/);
});
