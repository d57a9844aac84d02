// The main paths, in every browser. They do without the clipboard, which only Chromium lets a test use.

import { COLLAPSE, expect, inputFile, kernelFile, lanescope, test } from "./fixtures";

test("compiles a dropped kernel, and shows every stop legibly", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const source = kernelFile("clang-arm.split_stereo.ll");
  await app.compiling(() => app.drop("split_stereo.ll", source));
  await app.target("sse4.1");
  expect(await app.code()).toBe(lanescope(["asm", "--target", "sse4.1", "-"], source));
  await app.graph.focus();
  const stops = await app.walk(async () => expect(await app.illegible(11, 8)).toEqual([]));
  expect(stops).toBeGreaterThan(6);
  await expect(page.locator(".checks")).toContainText(/^\d+ of \d+ held/);
});

test("keeps typed text, the step and an opened trace over a reload", async ({ app, page }) => {
  await app.editor.press("ControlOrMeta+End");
  await app.compiling(() => page.keyboard.type("; mine"));
  await app.press("Escape", "End");
  const position = await app.position();
  await expect(page).toHaveURL(await app.link());
  await app.reload();
  expect([await app.source(), await app.position()]).toEqual([`${COLLAPSE}; mine`, position]);

  await app.compiling(() => app.drop("f.trace.json", lanescope(["steps", "--json", "-"], inputFile("page/v.ll"))));
  await app.reload();
  await expect(page.getByRole("heading", { name: "f.trace.json" })).toBeVisible();
  await expect(app.assembly).toContainText("pmulld");
});

test("runs a loop on values, and draws its live ranges", async ({ app, page }) => {
  await app.compiling(() => app.drop("loop.ll", inputFile("page/loop.ll")));
  await app.press("v");
  await expect(page.getByRole("slider", { name: "Iteration" })).toBeVisible();
  await app.press("End", "ArrowLeft");
  await expect(page.getByRole("group", { name: "Live ranges" })).toContainText("xmm0");
});
