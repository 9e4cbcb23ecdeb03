import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createHome } from "../support/home.ts";
import { copyProduct, createLightHome } from "./light-product.ts";

test("with the plugin and an install, each event runs once, in the newer copy", async () => {
  const home = createLightHome();
  const plugin = copyProduct(home, "plugin");
  const pluginData = home.path("plugins/data/ccrecall-ccrecall");
  const sign = (product, name) => {
    for (const hook of ["session-start", "user-prompt-submit"])
      writeFileSync(join(product, `js/${hook}.cjs`), `console.log("${name}")`);
  };
  const install = async (...flags) => {
    await home.run(["install", ...flags]);
    sign(home.path("ccrecall/app/current"), "install");
  };
  const fire = async (event) => {
    const files = [join(plugin, "hooks/hooks.json"), home.path("settings.json")];
    const groups = files.flatMap((file) => JSON.parse(readFileSync(file, "utf8")).hooks?.[event] ?? []);
    const env = { CLAUDE_PLUGIN_ROOT: plugin };
    const runs = await Promise.all(groups.map(({ hooks }) => home.exec("sh", ["-c", hooks[0].command], { env })));
    return runs.map(({ stdout, stderr }) => stdout + stderr).join("");
  };
  home.write("settings.json", "{}");
  mkdirSync(pluginData, { recursive: true });
  sign(plugin, "plugin");
  expect(await fire("SessionStart")).toBe("plugin");

  await install();
  expect(await fire("UserPromptSubmit")).toBe("install");
  writeFileSync(join(plugin, "release"), "999000000\n");
  expect(await fire("UserPromptSubmit")).toBe("plugin");

  await install("--no-hook");
  expect(await fire("UserPromptSubmit")).toBe("");
  await home.run(["uninstall"]);
  expect(await fire("UserPromptSubmit")).toBe("plugin");

  await install("--hook");
  rmSync(pluginData, { recursive: true });
  expect(await fire("UserPromptSubmit")).toBe("install");
});

test("the product carries the licences of what it bundles", () => {
  const notices = readFileSync(join(createHome().dist, "THIRD-PARTY-NOTICES.txt"), "utf8");
  expect(notices).toMatch(/^commander [\d.]+ \(MIT\)\n\n[^=]*Permission is hereby granted/m);
  expect(notices).toContain("@photostructure/sqlite");
});
