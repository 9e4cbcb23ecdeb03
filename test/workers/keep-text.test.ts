import { expect, test } from "vitest";
import { readItemCalls, readRawCall } from "../../lib/sources/codex/tools.ts";
import { readCall } from "../../lib/sources/gemini/parts.ts";
import { keepCallText, keepOutput } from "../../lib/stores/archive/keep-text.ts";
import { keepFailure } from "../../lib/turns/errors/keep.ts";
import { signatureOf } from "../../lib/turns/errors/signature.ts";

const outputOf = (command, text, outcome = "ok") =>
  keepOutput({ action: "run", tool: "Bash", ref: null, text: commandOf(command) }, { outcome, text });
const commandOf = (text) => keepCallText({ action: "run", tool: "Bash", text });
const many = (line) => Array.from({ length: 300 }, (_, index) => line(index.toString(36))).join("\n");

test.each([
  ["go test -v ./...", (name) => `--- PASS: TestError${name} (0.00s)`, "--- FAIL: TestTax\n    tax_test.go:12: got 3"],
  ["pytest -v", (name) => `tests/test_${name}.py::test_invalid PASSED`, "E   assert 3 == 4\nin round_tax"],
  ["cargo build", (name) => `   Compiling crate-${name} v1.0.0`, "error[E0308]: mismatched types\n --> src/tax.rs:4:9"],
  ["./deploy", (name) => `uploading part ${name} of the bundle`, "Access denied for bucket\nassets-eu"],
])("the failure in the middle of %s is kept", (command, routine, failure) => {
  for (const outcome of ["ok", "failed"]) {
    const kept = outputOf(command, `${many(routine)}\n${failure}\n${many(routine)}\nfinished`, outcome);
    expect(kept).toContain(`\n${failure}\n`);
    expect(kept).toMatch(/\n\[…\]\n[\s\S]*\nfinished$/);
    expect(kept.length).toBeLessThan(3000);
  }
});

test("a failure has the signature of its ends, wherever its cause stands", () => {
  const filler = many((name) => `step ${name} is under way`);
  for (let at = 0; at < filler.length; at += 37) {
    const error = `\n${filler.slice(0, at)}\nfatal: the lock is held by another process\n${filler.slice(at)}\n\n`;
    expect(signatureOf(outputOf("make", error, "failed"))).toBe(signatureOf(keepFailure(error)));
  }
});

test("files that were only read stay out, or nearly so", () => {
  const source = many((name) => `throw new Error("${name}")`);
  expect(outputOf("cat a.ts", source)).toBeNull();
  for (const command of ["cd x && git diff main | head -400", "rg 'a;b' src", "for f in *; do sed -n 1,9p $f; done"])
    expect(outputOf(command, source).length).toBeLessThan(500);
  const ofTool = (tool) => keepOutput({ action: "other", tool, ref: null, text: "" }, { outcome: "ok", text: "said" });
  expect(["mcp__fs__read_file", "mcp__aws__get_secret", "mcp__ci__run_job"].map(ofTool)).toEqual([null, null, "said"]);
});

test("every agent's edit keeps its new lines, as they were indented", () => {
  const patch = "@@\n if a:\n-    return 1\n+    return 2\n else:\n+    log()";
  const edit = {
    file_path: "/a",
    old_string: "if a:\n    return 1\nelse:",
    new_string: "if a:\n    return 2\nelse:\n    log()",
  };
  const input = `*** Begin Patch\n*** Update File: a\n${patch}\n*** Add File: b\n+other\n*** End Patch`;
  const [first, second] = readRawCall({ type: "custom_tool_call", input }, "/");
  const [item] = readItemCalls({ type: "FileChange", changes: { "/a": { type: "update", unified_diff: patch } } });
  for (const call of [first, item, readCall({ name: "replace", args: edit })])
    expect(keepCallText(call)).toBe("    return 2\n[…]\n    log()");
  expect(keepCallText(second)).toBe("other");
});

test.each([
  "env",
  "env | sort",
  "docker exec api env",
  "cd api && printenv HOME",
  "echo $GITHUB_TOKEN",
  "gh auth token",
  "cat .env; echo A=1 >> .env",
  "echo A=1 | tee .env",
  "vault kv get kv/api",
  "kubectl -n prod get secret api -o yaml",
  "terraform output -json",
  "aws --profile prod secretsmanager get-secret-value --secret-id api",
  "grep REGION .env.local",
  "ls; head ~/.aws/credentials",
  "git show HEAD:prod.tfvars",
  'echo "$(cat tls.key)"',
  "python3 - <<EOF\nprint(open('.pgpass').read())\nEOF",
])("%s keeps no output", (command) => {
  for (const outcome of ["ok", "failed"]) expect(outputOf(command, "plain", outcome)).toBeNull();
});

test.each([
  "env CI=1 npm test",
  "source .env && go test ./...",
  "cp .env.example .env && docker compose --env-file .env up",
  "git commit -m 'Stop printing .env with printenv'",
  "gh pr create --body \"$(cat <<'EOF'\nRun `env` and read .env\nEOF\n)\"",
  "pytest tests/credentials_test.py",
])("%s is kept, with its output", (command) => {
  expect([commandOf(command), outputOf(command, "plain")]).toEqual([command, "plain"]);
});

test.each([
  ["cd api && echo 'A=plain' >> .env && make", "cd api && echo […] >> .env && make"],
  ["V=plain; printf $V | tee -a ~/.netrc", "printf […] >> ~/.netrc"],
  ["echo A=plain > /tmp/e; mv /tmp/e .env", "echo […] > /tmp/e; mv /tmp/e .env"],
  ['cat <<EOF > "prod.env"\nA=plain\nEOF', "cat […] > prod.env\n[…]\nEOF"],
  ["sed -i 's/A=.*/A=plain/' .envrc", "sed […] .envrc"],
  ["python3 - <<EOF\nopen('.env', 'w').write('A=plain')\nEOF", "python3 - <<EOF\n[…] .env\nEOF"],
])("%s is kept without what it wrote", (command, kept) => {
  expect(commandOf(command)).toBe(kept);
});

test("a diff over many files loses only the secret one", () => {
  const diff = "diff --git a/.env b/.env\n+A=plain\ndiff --git a/a.go b/a.go\n+var b";
  expect(outputOf("git diff", diff)).toBe("diff --git a/a.go b/a.go\n+var b");
});
