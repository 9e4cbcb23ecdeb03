import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addToList, removeValue } from "../../lib/setup/settings-file.ts";
import { createLightHome } from "./light-product.ts";

const OTHER_HOOK = {
  type: "command",
  command: "VOLUME=30 python3 ~/.claude/scripts/chime.py --hook",
};
const settingsOf = (home) => JSON.parse(home.read("settings.json").replace(/^\uFEFF/, ""));

test("a linked settings.json with a byte-order mark, CRLF and other hooks comes back byte for byte @slow", async () => {
  const home = createLightHome();
  const theirs = { model: "opus", hooks: { Stop: [{ hooks: [OTHER_HOOK] }], SessionStart: [] } };
  const original = `\uFEFF${JSON.stringify(theirs, null, "\t").replaceAll("\n", "\r\n")}\r\n`;
  home.write("dotfiles/settings.json", original);
  chmodSync(home.path("dotfiles/settings.json"), 0o664);
  symlinkSync("dotfiles/settings.json", home.path("settings.json"));

  await home.run(["install"]);
  const { hooks } = settingsOf(home);
  expect(hooks.Stop.map((group) => group.hooks[0])).toEqual([OTHER_HOOK, expect.objectContaining({ timeout: 10 })]);
  expect(hooks.SessionStart[0].hooks[0].command).toContain("hook session-start");
  expect(hooks.UserPromptSubmit[0].hooks[0].command).toContain("hook user-prompt-submit");
  expect(home.read("settings.json")).not.toMatch(/[^\r]\n|^ /m);

  await home.run(["uninstall"]);
  expect(home.read("settings.json")).toBe(original);
  expect(lstatSync(home.path("settings.json")).isSymbolicLink()).toBe(true);
  expect(statSync(home.path("settings.json")).mode & 0o777).toBe(0o664);
});

test("settings.json goes again if install made it @slow", async () => {
  const home = createLightHome();
  await home.run(["install"]);
  expect(statSync(home.path("settings.json")).mode & 0o777).toBe(0o600);
  await home.run(["uninstall"]);
  expect(existsSync(home.path("settings.json"))).toBe(false);
});

test("what the user added after install stays, even inside one of our groups", async () => {
  const home = createLightHome();
  await home.run(["install"]);
  const settings = settingsOf(home);
  settings.hooks.Stop[0].hooks.push(OTHER_HOOK);
  home.write("settings.json", JSON.stringify({ ...settings, theme: "dark" }));
  await home.run(["uninstall"]);
  expect(settingsOf(home)).toEqual({ hooks: { Stop: [{ hooks: [OTHER_HOOK] }] }, theme: "dark" });
});

test("our hooks from another machine's settings are replaced, not doubled", async () => {
  const home = createLightHome();
  const command = "/Users/dev/.claude/ccrecall/app/current/bin/ccrecall hook stop || true";
  home.write("settings.json", JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }));
  await home.run(["install"]);
  expect(settingsOf(home).hooks.Stop).toHaveLength(1);
  expect(settingsOf(home).hooks.Stop[0].hooks[0].command).toContain(home.config);
});

test.each([
  ['{\n  "model": "opus"\n  "hooks": {}\n}', "line 3"],
  ['{"hooks": {"Stop": {}}}', "hooks.Stop"],
  ["[]", "the top level"],
])("the settings %j are refused before anything is touched", async (text, place) => {
  const home = createLightHome();
  home.write("settings.json", text);
  const { exitCode, stderr } = await home.attempt(["install"]);
  expect(exitCode).toBe(1);
  expect(stderr).toContain(place);
  expect(home.read("settings.json")).toBe(text);
  expect(readdirSync(home.config)).toEqual(["settings.json"]);
});

test("adding to a list and removing again restores any layout", () => {
  const list = fc.array(fc.jsonValue({ maxDepth: 1 }), { maxLength: 2 });
  const hooks = fc.record({ Stop: list, Other: list }, { requiredKeys: [] });
  const settings = fc.record({ model: fc.string(), hooks, env: fc.constant({}) }, { requiredKeys: [] });
  const layout = [fc.constantFrom("", "  ", "\t"), fc.constantFrom("\n", "\r\n"), fc.constantFrom("{}", "{ }", "{\n}")];
  const written = fc.tuple(settings, ...layout).map(([value, indent, newline, empty]) =>
    JSON.stringify(value, null, indent)
      .replace(/(?<=^|": ?)\{\}/g, empty)
      .replaceAll("\n", newline),
  );
  fc.assert(
    fc.property(fc.oneof(written, fc.constantFrom("", " \n", "\uFEFF")), (text) => {
      const draft = { text, empty: {} };
      const before = JSON.parse(text.trim() || "{}");
      const others = before.hooks?.Stop ?? [];
      addToList(draft, ["hooks", "Stop"], { ours: 1 });
      expect(JSON.parse(draft.text)).toEqual({ ...before, hooks: { ...before.hooks, Stop: [...others, { ours: 1 }] } });
      removeValue(draft, ["hooks", "Stop", others.length]);
      expect(draft.text).toBe(text);
    }),
    { seed: 1, numRuns: 500 },
  );
});
