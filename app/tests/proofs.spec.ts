import { expect, test } from "./fixtures";

const counts = (text: string) => /^(\d+) proved, (\d+) held$/.exec(text)?.slice(1).map(Number) ?? [];

test("each step is proved or held, and the timeline counts both", async ({ app }) => {
  await expect(app.step).toContainText("✓ proved");
  await app.press("End");
  await expect(app.step).toContainText(/held on \d+ inputs\s*Not proved: \w/);
  await expect(app.tally).toHaveAttribute("aria-busy", "false");
  const [proved, held] = counts(await app.tally.innerText());
  expect(proved).toBeGreaterThan(held);
  expect(proved + held).toBe((await app.position()).last);
});

test("a proof that takes for ever holds nothing up, and can be cancelled and resumed", async ({ app, page }) => {
  const release = await app.stallProver();
  await page.locator("html.stalled").waitFor();
  const { step, last } = await app.position();
  await expect(app.step).toContainText(/held on \d+ inputs\s*Proving…/);
  await expect(app.tally).toContainText(`0 proved, ${last} held`);
  await app.press("ArrowRight");
  expect((await app.position()).step).toBeGreaterThan(step);
  await app.press("c");
  await expect(app.graph.locator(".side-by-side")).toContainText("neon");
  await app.press("g", "ArrowLeft");
  await app.button("Smallest input that fires it").click();
  await expect(app.dialog).toContainText("still fires");
  await app.press("Escape");

  await app.button("Cancel proving").click();
  await expect(app.step).toContainText("proving was cancelled");
  await expect(app.tally).toHaveAttribute("aria-busy", "false");
  await release();
  await app.button("Resume proving").click();
  await expect(app.step).toContainText("✓ proved");
  await expect(app.tally).toHaveText(/^[1-9]\d* proved, \d+ held$/);
});
