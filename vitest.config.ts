import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/e2e/**"],
    globalSetup: "test/support/build-once.ts",
    testTimeout: 60_000,
    maxWorkers: 3,
    // The product runs in processes of its own, and a fresh one for each file would take a sixth of the time.
    isolate: false,
    unstubEnvs: true,
  },
});
