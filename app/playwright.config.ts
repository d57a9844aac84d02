import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const directories = (process.env.PATH ?? "").split(delimiter);
export const onPath = (...names: string[]): string | undefined =>
  names.flatMap((name) => directories.map((directory) => join(directory, name))).find((path) => existsSync(path));

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/playwright",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  // These only end a test that hangs. No test measures time.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    permissions: ["clipboard-read", "clipboard-write"],
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
    },
  },
});
