import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./fixtures";

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(`in the ${colorScheme} theme`, () => {
    test.use({ colorScheme });

    test("axe finds no serious violation", async ({ app, page }) => {
      // The catalogue has hundreds of patterns to look through.
      test.slow();
      const scenes: Record<string, () => Promise<unknown>> = {
        "first view": () => app.press("j", "v"),
        "text diff": () => app.press("d"),
        comparison: () => app.press("c"),
        "declined rule": () => app.example("A post-increment that must be declined"),
        loop: () => app.example("Bug: InstCombine loops"),
        "failed check": () =>
          app.example("Bug: a miscompile").then(() => app.step.getByText("The check failed").waitFor()),
        "wrong pair": () =>
          app.example("A flag that is wrong in one lane").then(() => app.graph.locator(".node.wrong").waitFor()),
        "proved pair": () =>
          app
            .example("A select becomes an and")
            .then(() => app.click("1 proved"))
            .then(() => app.verdict.getByRole("heading", { name: "Proved" }).waitFor()),
        blocks: () => app.example("A dot product, with loops"),
        "memory and loops": () => app.press("v", "End"),
        "live ranges": () => app.press("ArrowLeft"),
        "a step's own picture": () => app.press("Home", "ArrowRight", "j"),
        rules: () => app.press("u").then(() => app.dialog.getByRole("listitem").first().waitFor()),
        share: () => app.press("Escape", "x"),
        keys: () => app.press("Escape", "?"),
        lessons: () => app.press("Escape", "l"),
        lesson: () => app.compiling(() => app.dialog.getByRole("button", { name: "LLVM's own steps" }).click()),
        error: () =>
          app
            .example("Cross product")
            .then(() => app.pasteOnly("define oops"))
            .then(() => page.getByRole("alert").waitFor()),
      };
      await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
      for (const [name, show] of Object.entries(scenes)) {
        await show();
        const { violations } = await new AxeBuilder({ page }).analyze();
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        expect
          .soft(
            serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
            name,
          )
          .toEqual([]);
      }
    });
  });
}

test("remembers the theme and the sizes of the panes", async ({ app, page }) => {
  const width = async () => (await app.assembly.boundingBox())!.width;
  const handle = page.getByRole("separator", { name: "Width of the left column" });
  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(550, 300, { steps: 2 });
  await page.mouse.up();
  expect(await width()).toBeCloseTo(550, -1);
  await handle.press("ArrowLeft");
  const chosen = await width();
  expect(chosen).toBeLessThan(540);
  await app.button("Light or dark theme").click();
  await page.reload();
  await app.settled();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(23, 27, 35)");
  expect(await width()).toBe(chosen);
});

test("has its actions on the keyboard, and a sheet that lists them", async ({ app, page }) => {
  await app.press("Home", ".", ".", ",");
  expect((await app.position()).step).toBe(1);
  await app.press("]");
  expect((await app.position()).step).toBeGreaterThan(1);
  await app.press("j");
  await expect(app.inspector).toBeVisible();
  await app.press("Escape");
  await expect(app.inspector).toBeHidden();
  await app.press("e");
  await expect(app.editor).toBeFocused();
  await app.press("Escape", "?");
  await expect(app.dialog).toContainText("Presentation mode");
  await app.press("Escape");
  await expect(app.dialog).toBeHidden();

  const size = async () => (await app.nodes.first().boundingBox())!.height;
  await app.press("End");
  const before = await size();
  await page.keyboard.press("p");
  await expect(app.editor).toBeHidden();
  await expect(app.step).toHaveCSS("font-size", "19px");
  await expect.poll(size).toBeGreaterThan(before);
});

test("is usable at 390 px", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.example("A post-indexed lane load");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await expect(app.graph.locator(".node.new").first()).toBeInViewport();
  await expect(app.button("Next step")).toBeInViewport();
  const { step } = await app.position();
  await app.click("Next step");
  expect((await app.position()).step).toBeGreaterThan(step);
  for (const part of [app.step, app.editor, app.assembly, app.steps]) {
    await part.scrollIntoViewIfNeeded();
    expect((await part.boundingBox())!.width).toBeGreaterThan(300);
  }
});
