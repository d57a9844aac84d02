import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

// `./x bench` runs this. The page moves as it does for a user, and nothing else runs beside it.
export default defineConfig(tests, {
  testDir: ".",
  testMatch: "*.bench.ts",
  outputDir: "../../target/playwright",
  workers: 1,
  timeout: 600_000,
  use: { contextOptions: { reducedMotion: "no-preference" } },
});
