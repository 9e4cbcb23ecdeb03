import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { createLightHome } from "./light-product.ts";

const CODEX = ".codex/config.toml";
const GEMINI = ".gemini/settings.json";
const OPENCODE = ".config/opencode/opencode.jsonc";
const FILES = {
  [CODEX]: '# Mine\r\nmodel = "o3"\r\n\r\n[mcp_servers.db] # staging\r\ncommand = "db"',
  [GEMINI]: '{\n  // Servers\n  "mcpServers": {\n    "db": {"command": "db"} // staging, read-only\n  }\n}\n',
  ".qwen/settings.json": '{\n\t"mcpServers": { /* none yet */ },\n\t"$version": 4\n}',
  [OPENCODE]: '{\n  "theme": "dark", // at night\n  // "model": "x",\n}\n',
  ".copilot/mcp-config.json": "",
  ".cursor/mcp.json": '{"mcpServers": {"db": {"url": "https://example.com/mcp"}}}',
};

function createHomeWith(files) {
  const home = createLightHome();
  const put = (name, text) => {
    mkdirSync(dirname(join(home.root, name)), { recursive: true });
    writeFileSync(join(home.root, name), text);
  };
  const get = (name) => readFileSync(join(home.root, name), "utf8");
  for (const [name, text] of Object.entries(files)) put(name, text);
  const getAll = () => Object.fromEntries(Object.keys(files).map((name) => [name, get(name)]));
  return { ...home, put, get, getAll, launcher: home.path("ccrecall/app/current/bin/ccrecall") };
}

test("the server is only offered, stays through an update once it is chosen, and leaves no trace @slow", async () => {
  const home = createHomeWith(FILES);
  const { stdout } = await home.run(["install", "--yes"]);
  expect(stdout).toContain("--mcp-for codex,gemini,qwen,opencode,copilot,cursor");
  expect(home.getAll()).toEqual(FILES);

  await home.run(["install", "--mcp-for", "all"]);
  const registered = home.getAll();
  const server = { command: home.launcher, args: ["mcp"] };
  const errors = [];
  const parse = (name, text) =>
    name === CODEX ? parseToml(text) : parseJsonc(text, errors, { allowTrailingComma: true });
  expect(Object.entries(registered).map(([name, text]) => parse(name, text))).toEqual([
    { model: "o3", mcp_servers: { db: { command: "db" }, ccrecall: server } },
    { mcpServers: { db: { command: "db" }, ccrecall: server } },
    { mcpServers: { ccrecall: server }, $version: 4 },
    { theme: "dark", mcp: { ccrecall: { type: "local", command: [home.launcher, "mcp"] } } },
    { mcpServers: { ccrecall: { type: "local", ...server, tools: ["*"] } } },
    { mcpServers: { db: { url: "https://example.com/mcp" }, ccrecall: { type: "stdio", ...server } } },
  ]);
  expect(errors).toEqual([]);
  expect(registered[GEMINI]).toContain('"db": {"command": "db"}, // staging, read-only\n');
  expect(registered[".qwen/settings.json"]).toContain("/* none yet */");

  await home.run(["install"]);
  expect(home.getAll()).toEqual(registered);
  await home.run(["uninstall"]);
  expect(home.getAll()).toEqual(FILES);
});

test("an agent that the flag leaves out loses the server, and one that the user took it from does not get it back @slow", async () => {
  const home = createHomeWith(FILES);
  await home.run(["install", "--mcp-for", "codex,gemini"]);
  await home.run(["install", "--mcp-for", "gemini"]);
  expect(home.get(GEMINI)).toContain(home.launcher);
  home.put(GEMINI, FILES[GEMINI]);
  await home.run(["install"]);
  expect(home.getAll()).toEqual(FILES);
});

test("what the user and the agent have added since stays", async () => {
  const home = createHomeWith({});
  await home.run(["install", "--mcp-for", "codex,gemini"]);
  const later = '# Trusted\n[projects."/a"]\ntrust_level = "trusted"\n';
  home.put(CODEX, `${home.get(CODEX)}\n[mcp_servers.ccrecall.tools.read_log]\napproval_mode = "approve"\n\n${later}`);
  home.put(GEMINI, home.get(GEMINI).replace('"ccrecall"', '// Ask before adding any\n    "ccrecall"'));
  await home.run(["uninstall"]);
  expect(home.get(CODEX)).toBe(later);
  expect(home.get(GEMINI)).toBe('{\n  "mcpServers": {\n    // Ask before adding any\n  }\n}\n');
});

test("a file that install made goes, even if the variable that led to it is no longer set", async () => {
  const home = createHomeWith({});
  const file = join(home.root, "elsewhere/config.toml");
  await home.run(["install", "--mcp-for", "codex"], { env: { CODEX_HOME: dirname(file) } });
  expect(existsSync(file)).toBe(true);
  await home.run(["uninstall"]);
  expect(existsSync(file)).toBe(false);
});

test("a file that cannot take the server is left as it is, and the other agents get it", async () => {
  const files = {
    [CODEX]: 'mcp_servers = { db = { command = "db" } }\n',
    [GEMINI]: '{\n"mcpServers": ',
    ".qwen/settings.json": '{"mcpServers": {"ccrecall": {"command": "theirs"}}}',
    [OPENCODE]: '{"mcp": []}',
  };
  const home = createHomeWith(files);
  home.put(".cursor/mcp.json", '{"mcpServers": {"ccrecall": {"command": "/gone/ccrecall/app/current/bin/ccrecall"}}}');
  const { stderr } = await home.run(["install", "--mcp-for", "all"]);
  expect(stderr.split("\n")).toEqual([
    expect.stringMatching(/Codex: .*config.toml .* Edit it by hand/),
    expect.stringMatching(/Gemini: .*settings.json is not valid JSON.* line 2/),
    expect.stringMatching(/Qwen: .* another server named ccrecall/),
    expect.stringMatching(/OpenCode: .* must hold an object/),
  ]);
  expect(home.get(".cursor/mcp.json")).toContain(home.launcher);
  await home.run(["uninstall"]);
  expect(home.getAll()).toEqual(files);
});

test("uninstall says when our server is in a file that has been broken since", async () => {
  const home = createHomeWith({});
  await home.run(["install", "--mcp-for", "codex"]);
  const broken = `${home.get(CODEX)}model =\n`;
  home.put(CODEX, broken);
  expect(await home.attempt(["uninstall"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/not removed from Codex: .* not valid TOML on line 4/),
  });
  expect(home.get(CODEX)).toBe(broken);
});

test("the server of an install for another Claude Code folder stays @slow", async () => {
  const home = createHomeWith({});
  await home.run(["install", "--mcp-for", "codex"]);
  const env = { CLAUDE_CONFIG_DIR: join(home.root, "work") };
  await home.run(["install", "--mcp-for", "codex"], { env });
  await home.run(["uninstall"], { env });
  expect(home.get(CODEX)).toContain(home.launcher);
});

test("an unknown agent is refused before anything changes", async () => {
  const home = createHomeWith({});
  expect(await home.attempt(["install", "--mcp-for", "codex,vim"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('not "vim"'),
  });
  expect(existsSync(home.launcher)).toBe(false);
});
