import type { Page } from "@playwright/test";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, test } from "./fixtures";

const failure = (page: Page) => page.getByRole("alert").filter({ hasText: "Lanescope could not start" });

for (const status of [500, 502, 503]) {
  test(`opens the stored app when the server answers ${status}`, async ({ app, page, site }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.refusal = () => status;
    const response = await page.reload();
    expect(response?.status()).toBe(200);
    await app.settled();
    await app.paste("define i32 @stored(i32 %x) {\n  ret i32 %x\n}\n");
    await expect(app.assembly).toContainText("stored:");
  });
}

test("leaves a page that is missing to the server", async ({ page, site }) => {
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.refusal = () => 404;
  const response = await page.reload();
  expect(response?.status()).toBe(404);
});

test("says why when the browser cannot compile the module", async ({ page, site }, info) => {
  const copy = info.outputPath("site");
  cpSync(site.directory, copy, { recursive: true });
  const module = readdirSync(copy).find((name) => /^page-.*\.zlib$/.test(name))!;
  // A function type with a parameter of a type that no browser knows, as one without SIMD does not know `v128`.
  const unknownType = Buffer.from([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x20, 0]);
  writeFileSync(join(copy, module), deflateSync(unknownType));
  site.directory = copy;
  await page.goto(site.url);
  await expect(failure(page)).toContainText("WebAssembly with SIMD");
  await expect(failure(page)).toContainText("CompileError");
});

test("says why when the browser has no WebAssembly", async ({ page, site }) => {
  await page.addInitScript(() => Reflect.deleteProperty(globalThis, "WebAssembly"));
  await page.goto(site.url);
  await expect(failure(page)).toContainText("WebAssembly is not defined");
});

for (const [what, pattern] of [
  ["module", /\.zlib$/],
  ["script that loads the module", /^page-.*\.js$/],
] as const) {
  test(`says so when the ${what} cannot be fetched`, async ({ page, site }) => {
    site.refusal = (file) => (pattern.test(file) ? 502 : undefined);
    await page.goto(site.url);
    await expect(failure(page)).toContainText("reload the page");
  });
}

test("does not call a later error a failure to start", async ({ app, page }) => {
  await page.evaluate(() => dispatchEvent(new ErrorEvent("error", { message: "later" })));
  await expect(app.editor).toBeVisible();
  await expect(failure(page)).toHaveCount(0);
});
