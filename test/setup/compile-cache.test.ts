import { existsSync, mkdirSync, readdirSync, readlinkSync, statSync, writeFileSync } from "node:fs";
import Module from "node:module";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { copyProduct, createLightHome } from "./light-product.ts";

// Node 20 has no compile cache. CI runs the tests on a current Node too.
describe.runIf(Module.enableCompileCache)("the compile cache", () => {
  async function run(home, product, ...args) {
    const { exitCode, stderr } = await home.exec(process.execPath, [join(product, "js/ccrecall.cjs"), ...args]);
    expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: "" });
  }

  test("is private, replaces that of another Node, and lies outside Claude Code's folder until an install", async () => {
    const home = createLightHome();
    const product = copyProduct(home, "clone");
    const cache = join(product, "compile-cache");
    await run(home, product, "--version");
    expect(statSync(cache).mode & 0o777).toBe(0o700);
    expect(readdirSync(cache, { recursive: true, withFileTypes: true }).some((entry) => entry.isFile())).toBe(true);
    expect(readdirSync(home.config)).toEqual([]);

    const updated = copyProduct(home, "updated");
    mkdirSync(join(updated, "compile-cache/v22.1.0"), { recursive: true });
    await run(home, updated, "--version");
    expect(readdirSync(join(updated, "compile-cache"))).toEqual([process.version]);
  });

  test("is not copied by install, makes no new version, and goes with uninstall", async () => {
    const home = createLightHome();
    const app = home.path("ccrecall/app/current");
    await run(home, copyProduct(home, "clone"), "install", "--yes");
    const version = readlinkSync(app);
    expect(existsSync(join(app, "compile-cache"))).toBe(false);

    await run(home, app, "install", "--yes");
    expect(existsSync(join(app, "compile-cache"))).toBe(true);
    expect(readlinkSync(app)).toBe(version);

    await run(home, app, "uninstall");
    expect(existsSync(home.path("ccrecall/app"))).toBe(false);
  });

  test("does no harm where it cannot be written", async () => {
    const home = createLightHome();
    const product = copyProduct(home, "clone");
    writeFileSync(join(product, "compile-cache"), "");
    await run(home, product, "install", "--yes");
  });
});
