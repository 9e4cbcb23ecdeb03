import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildDist } from "../../scripts/build/bundle.ts";

/** Tests run the built product. Each run builds its own, so that runs side by side do not meet. */
export default async function setup({ provide }) {
  const dist = mkdtempSync(join(tmpdir(), "ccrecall-dist-"));
  await buildDist(dist);
  provide("dist", dist);
  return () => rmSync(dist, { recursive: true, force: true });
}
