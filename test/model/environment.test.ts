import { expect, test } from "vitest";
import { providerOf } from "../../lib/model/provider.ts";
import { createHome } from "../support/home.ts";
import { asScript } from "../support/script.ts";
import { callBackend } from "./call-backend.ts";

const GATEWAY = { ANTHROPIC_BASE_URL: "https://gateway.example", ANTHROPIC_API_KEY: "gateway-key" };
const CLIENT = { ANTHROPIC_BASE_URL: "https://client.example" };

async function installWith(shell) {
  const home = createHome();
  home.program(
    "claude",
    asScript(() => console.log(JSON.stringify({ type: "result", result: JSON.stringify(process.env) }))),
  );
  await callBackend(home, { remember: true }, shell);
  return {
    ...home,
    envOfCall: async (mode, env) =>
      JSON.parse((await callBackend(home, { mode, ask: { instructions: "", material: "" } }, env)).text),
    accepts: (mode, env, ...sessions) => callBackend(home, { mode, accepts: sessions }, env),
  };
}

test("a provider is where requests go, however it is spelled and whatever the key", () => {
  const anthropic = providerOf({});
  expect(providerOf({ ANTHROPIC_BASE_URL: "https://api.anthropic.com/", ANTHROPIC_API_KEY: "k" })).toBe(anthropic);
  expect(providerOf({ CLAUDE_CODE_USE_BEDROCK: "0", AWS_REGION: "eu-west-1" })).toBe(anthropic);
  const bedrock = { CLAUDE_CODE_USE_BEDROCK: "true" };
  const others = [GATEWAY, CLIENT, bedrock, { ...bedrock, AWS_PROFILE: "client" }, { CLAUDE_CODE_USE_VERTEX: "1" }];
  expect(new Set([anthropic, ...others.map(providerOf)]).size).toBe(6);
});

test("a provider that we do not know is another provider, and other switches are none", () => {
  const google = { CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD: "1" };
  const providers = [
    {},
    google,
    { ...google, ANTHROPIC_GOOGLE_CLOUD_PROJECT: "client" },
    { CLAUDE_CODE_USE_NEW_CLOUD: "1" },
    { CLAUDE_CODE_USE_NEW_CLOUD: "1", ANTHROPIC_NEW_CLOUD_BASE_URL: "https://client.example" },
    { ANTHROPIC_UNIX_SOCKET: "/run/client.sock" },
    { ANTHROPIC_PROFILE: "client" },
  ];
  expect(new Set(providers.map(providerOf)).size).toBe(providers.length);
  expect(providerOf({ CLAUDE_CODE_USE_POWERSHELL_TOOL: "1" })).toBe(providerOf({}));
  expect(providerOf({ ...google, ANTHROPIC_GOOGLE_CLOUD_API_KEY: "k" })).toBe(providerOf(google));
});

test("a session goes only to the kind of provider that its transcript shows", async () => {
  const home = await installWith({});
  const kinds = ["anthropic", "customEndpoint", "bedrock", "cloud", "mixed"].map((providerKind) => ({ providerKind }));
  expect(await home.accepts("foreground", {}, ...kinds)).toEqual([true, false, false, false, false]);
  expect(await home.accepts("foreground", GATEWAY, ...kinds)).toEqual([false, true, false, false, false]);
  const bedrock = { CLAUDE_CODE_USE_BEDROCK: "1" };
  expect(await home.accepts("foreground", bedrock, ...kinds)).toEqual([false, false, true, true, false]);
  expect(await home.accepts("background", {}, { provider: providerOf({}), providerKind: "cloud" })).toEqual([false]);
});

test("the background gets what was seen at install and nothing of a project; the foreground gets the shell @slow", async () => {
  const home = await installWith(GATEWAY);
  const project = { ...GATEWAY, HTTPS_PROXY: "http://proxy.example", ANTHROPIC_AUTH_TOKEN: "t", DATABASE_URL: "d" };

  const background = await home.envOfCall("background", project);
  expect(background).toMatchObject({ ...GATEWAY, HOME: home.root, CLAUDE_CONFIG_DIR: home.config });
  for (const name of ["HTTPS_PROXY", "ANTHROPIC_AUTH_TOKEN", "DATABASE_URL"]) expect(background[name]).toBeUndefined();
  expect(await home.envOfCall("foreground", project)).toMatchObject(project);
  expect(home.read("ccrecall/provider.json")).not.toContain("gateway");
});

test("a key goes to no endpoint but the one it was seen with", async () => {
  const home = await installWith(GATEWAY);
  const inherited = await home.envOfCall("background", { ...GATEWAY, ...CLIENT });
  expect(JSON.stringify(inherited)).not.toMatch(/gateway|client\.example/);

  home.write("settings.json", JSON.stringify({ env: CLIENT }));
  expect(await home.envOfCall("background", GATEWAY)).not.toHaveProperty("ANTHROPIC_API_KEY");
});

test("a session is accepted only by a call that goes where it went, and settings beat the shell", async () => {
  const home = await installWith(GATEWAY);
  const sessions = [{ provider: providerOf(GATEWAY) }, { provider: providerOf(CLIENT) }, { provider: providerOf({}) }];
  const unseen = { model: "claude-opus-5-6" };

  expect(await home.accepts("background", GATEWAY, ...sessions, unseen)).toEqual([true, false, false, true]);
  expect(await home.accepts("background", {}, ...sessions, unseen)).toEqual([false, false, true, false]);
  expect(await home.accepts("foreground", CLIENT, ...sessions, unseen)).toEqual([false, true, false, true]);
  home.write("settings.json", JSON.stringify({ env: CLIENT }));
  expect(await home.accepts("background", GATEWAY, ...sessions, unseen)).toEqual([false, true, false, true]);
});

test("a provider in .claude.json counts, and one that the organisation's server may impose stops all calls", async () => {
  const home = await installWith({});
  const sessions = [{ provider: providerOf({}) }, { provider: providerOf(CLIENT) }];
  home.write(".claude.json", JSON.stringify({ env: CLIENT }));
  home.write("remote-settings.json", JSON.stringify({ env: { DEBUG: "1" } }));
  expect(await home.accepts("background", {}, ...sessions)).toEqual([false, true]);

  home.write("remote-settings.json", JSON.stringify({ env: GATEWAY }));
  expect(await home.accepts("foreground", {}, ...sessions, {})).toEqual([false, false, false]);
  expect(await callBackend(home, { ask: { instructions: "", material: "" } })).toMatchObject({
    ok: false,
    message: expect.stringContaining("managed settings"),
  });
});

test("a session that no hook saw is judged by its project's settings and its model", async () => {
  const home = await installWith({});
  home.write("bedrock/.claude/settings.json", '\uFEFF{"env":{"CLAUDE_CODE_USE_BEDROCK":1}}\r\n');
  home.write("client/.claude/settings.local.json", JSON.stringify({ env: CLIENT }));
  home.write("broken/.claude/settings.json", "{");
  home.write("plain/.claude/settings.json", '{"env":{"DEBUG":"1"}}');
  const folders = ["bedrock", "client", "broken", "plain", "deleted"].map((name) => ({ cwd: home.path(name) }));

  expect(await home.accepts("background", {}, ...folders)).toEqual([false, false, false, true, true]);
  expect(await home.accepts("background", {}, { model: "glm-5" })).toEqual([false]);
  expect(await home.accepts("foreground", GATEWAY, { model: "glm-5" })).toEqual([true]);
});
