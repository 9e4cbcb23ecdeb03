import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyProduct, createLightHome } from "./light-product.ts";
import { plantProbe } from "./stand-ins.ts";

test("a hook runs with no PATH, leaves the default folder unnamed, and exits 0 once the app is gone", async () => {
  const home = createLightHome({ CLAUDE_CONFIG_DIR: undefined });
  await home.run(["install"]);
  plantProbe(home.path("ccrecall/app/current"), "stop");
  const { command } = JSON.parse(home.read("settings.json")).hooks.Stop[0].hooks[0];
  const fire = (env) => home.exec("/bin/sh", ["-c", command], { input: "{}", env: { PATH: "/nowhere", ...env } });

  expect(JSON.parse((await fire()).stdout)).toEqual({ args: [], input: "{}" });
  expect(JSON.parse((await fire({ HOME: home.bin })).stdout).config).toBe(home.config);
  rmSync(home.path("ccrecall/app"), { recursive: true });
  expect(await fire()).toMatchObject({ exitCode: 0, stdout: "" });
});

test("the installed command does not uninstall one folder when asked about another", async () => {
  const home = createLightHome();
  await home.run(["install"]);
  const env = { CLAUDE_CONFIG_DIR: join(home.root, "work") };
  const result = await home.exec(join(home.root, ".local/bin/ccrecall"), ["uninstall", "--purge", "--yes"], {
    env,
    reject: false,
  });
  expect(result.exitCode).toBe(2);
  expect(home.read("settings.json")).toContain("hook stop");
});

test("a Node that is too old is passed over for one of nvm's; without any, only a command fails", async () => {
  const home = createLightHome();
  const product = copyProduct(home, "clone");
  const launcher = join(product, "bin/ccrecall");
  // Hides this machine's own Node.
  writeFileSync(launcher, readFileSync(launcher, "utf8").replace(/ \/(opt|home|usr)\//g, " /nowhere/"));
  plantProbe(product, "stop");
  const addNode = (version) => {
    const folder = join(home.root, ".nvm/versions/node", version, "bin");
    const script = `#!/bin/sh\n[ "$1" = --version ] && echo ${version} || VIA=${version} exec "${process.execPath}" "$@"`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "node"), script, { mode: 0o755 });
    return folder;
  };
  const options = { env: { PATH: addNode("v20.9.0") } };

  expect(await home.exec(launcher, ["hook", "stop"], options)).toMatchObject({ exitCode: 0, stdout: "", stderr: "" });
  expect(await home.exec(launcher, ["day"], { ...options, reject: false })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("Node 20.19"),
  });
  addNode("v22.3.0");
  expect(JSON.parse((await home.exec(launcher, ["hook", "stop"], options)).stdout).via).toBe("v22.3.0");

  let versions = join(home.root, ".nvm/versions/node");
  for (const manager of [".local/share/mise/installs/node", ".asdf/installs/nodejs"]) {
    mkdirSync(join(home.root, manager), { recursive: true });
    renameSync(versions, join(home.root, manager));
    versions = join(home.root, manager);
    expect(JSON.parse((await home.exec(launcher, ["hook", "stop"], options)).stdout).via).toBe("v22.3.0");
  }
});
