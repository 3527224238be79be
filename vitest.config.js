import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: "tests/support/build.ts",
    // Many tests start the built commands, which is slow on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
