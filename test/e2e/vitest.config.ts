import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/e2e/*.test.ts"],
    globalSetup: "test/support/build-once.ts",
    // The story waits for a one-minute slot to close.
    testTimeout: 240_000,
  },
});
