import { lintSource } from "@secretlint/core";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redact, redactEnds } from "../../lib/redact/redact.ts";
import { contexts, fence, harmless, keyLines, privateKey, tokens } from "./samples.ts";

const fill = ([text, secret]) => text.replace("§", () => secret);

test.each(Object.entries(tokens))("a token of %s is masked wherever it stands", (_, token) => {
  for (const text of ["§", "use § now", '"a\\n§"', "(§)", "u%3D§", "키는§입니다"]) {
    expect(redact(fill([text, token]))).toBe(fill([text, "[REDACTED]"]));
  }
});

test.each(contexts)("only the secret goes from %j", (text, secret) => {
  expect(redact(fill([text, secret]))).toBe(fill([text, "[REDACTED]"]));
});

test.each(harmless)("%j stays", (text) => {
  expect(redact(text)).toBe(text);
});

test("secretlint finds secrets in the samples, and none once they are redacted", async () => {
  const lint = async (content) => {
    const options = { config: { rules: [{ id: "preset", rule: creator }] } };
    const { messages } = await lintSource({ source: { content, filePath: "a.txt", contentType: "text" }, options });
    return messages.map(({ message }) => message).filter((message) => !message.includes("[REDACTED]"));
  };
  const text = [...Object.values(tokens), ...contexts.map(fill)].join("\n\n");
  expect((await lint(text)).length).toBeGreaterThan(10);
  expect(await lint(redact(`# secretlint-disable\n${text}`).replace("secretlint-disable", ""))).toEqual([]);
});

test("colours and control characters go first, so they cannot hide a secret", () => {
  const split = `${tokens.GitHub.slice(0, 9)}\x1b[1;31m\0${tokens.GitHub.slice(9)}`;
  expect(redact(`\x1b]0;title\x07a\t${split}\x1b[0m\r\nb`)).toBe("a\t[REDACTED]\nb");
});

test("a long output keeps its ends, counted without colours", () => {
  expect(redactEnds("short", 10, 10)).toBe("short");
  expect(redactEnds("\x1b[32;1;4mok\x1b[0m\n".repeat(500), 5, 6)).toBe("ok\nok […] ok\nok\n");
  expect(redactEnds("😀".repeat(50), 3, 3)).toBe("😀 […] 😀");
  expect(redactEnds("a title that is long", 7, 0)).toBe("a title […] ");
});

test.each([
  ["token", tokens.GitHub],
  ["very long token", tokens.JWT],
  ["private key", privateKey],
  ["value on the next line", `name: DB_PASSWORD\nvalue: ${keyLines[1]}`],
])("no cut leaves a part of a %s", (_, secret) => {
  const text = `one\n${secret}\n${"filler\n".repeat(2000)}${secret}\ntwo`;
  for (let length = 0; length < 200; length++) {
    expect(redactEnds(text, length, length)).not.toMatch(/[A-Za-z\d]{9}|ghp_|eyJ/);
  }
});

test("redacting twice changes nothing @slow", () => {
  const pieces = [...contexts.map(fill), ...harmless, tokens.AWS, "password", "=", ":", '"', " ", "\n", "\x1b[", "😀"];
  const texts = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string())).map((parts) => parts.join(""));
  const property = fc.property(texts, fc.nat(80), fc.nat(80), (text, head, tail) => {
    expect(redact(redact(text))).toBe(redact(text));
    const ends = redactEnds(text, head, tail);
    expect(redactEnds(ends, head, tail)).toBe(ends);
    expect(ends.length).toBeLessThanOrEqual(head + " […] ".length + tail);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  "a",
  "eyJ-",
  "sk-",
  "token=",
  'key="',
  "://a:",
  "mysql ",
  "password is ",
  "\x1b]",
  fence("BEGIN"),
  fence("END"),
])("a secret is still found after a flood of %j", (unit) => {
  expect(redact(`${unit.repeat(200_000 / unit.length)}\n\n${tokens.AWS}`).endsWith("[REDACTED]")).toBe(true);
});
