import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createHome } from "./support/home.ts";

const ROOT = join(import.meta.dirname, "..");

test("the demo shows a day without and with summaries, and an answered question, and leaves nothing behind", async () => {
  const home = createHome();
  const temporary = join(home.root, "tmp");
  mkdirSync(temporary);

  const demo = await home.exec(process.execPath, ["--import", "tsx", "scripts/demo/demo.ts", home.dist], {
    cwd: ROOT,
    env: { TMPDIR: temporary, TSX_DISABLE_CACHE: "1" },
  });

  expect(demo.stderr).toBe("");
  const [log, answer] = demo.stdout.split("when did I fix that OpenSSL thing?");
  const [plain] = log.split("Now the same day with summaries");
  expect(plain).toMatch(/stand-in[\s\S]*\*\*acme-api\*\* · `fix\/tax`/);
  expect(plain).not.toContain("Found that tax was rounded on each line");
  expect(log).toContain("Invoice totals are right to the cent");
  expect(log).toContain("**acme-api** · `fix/tax` — Found that tax was rounded on each line");
  // A reply that is refused stops the calls that would follow it.
  expect(log).toContain("Summarised 8 entries and 4 days in 8 calls.");
  expect(answer).toContain("storefront");
  expect(answer).toContain("OpenSSL 3 refuses webpack's MD4");
  expect(readdirSync(home.config)).toEqual([]);
  expect(readdirSync(temporary).filter((name) => name.startsWith("ccrecall"))).toEqual([]);
});
