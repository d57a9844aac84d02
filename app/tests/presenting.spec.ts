// Every lesson page, on a projector and on a phone.

import type { Page } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Explorer, test } from "./fixtures";
import { root } from "./site";

const PARTS: Record<string, string> = {
  source: ".source :is(.cm-line, .log .lit):visible",
  assembly: ".assembly button.line",
  steps: ".steps [aria-current]",
  wires: "[data-part=wires]",
  worklist: "[data-part=worklist]",
  rows: "[data-part=rows] .taken",
  reason: "[data-part=reason]",
  verdict: "[data-part=verdict] :is(strong, .proved)",
};

/** Opens each page of each lesson with PageDown, and gives its settings to `atPage`. */
async function eachPage(app: Explorer, atPage: (name: string, settings: string) => Promise<void>): Promise<void> {
  const folder = join(root, "static/lessons");
  for (const markdown of readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"))) {
    await app.press("l");
    let turn = () => app.dialog.getByRole("button", { name: markdown.slice(2, markdown.indexOf("\n")) }).click();
    for (const [, heading, settings] of markdown.matchAll(/^## (.*)\n\n<!-- (.*) -->/gm)) {
      await app.compiling(turn);
      await expect(app.page.getByRole("region", { name: "Lesson" })).toContainText(heading);
      if (settings.includes("predict")) await app.press("PageDown");
      if (settings.includes("replay")) await app.graph.locator(".banner.fault").waitFor();
      if (settings.includes("view=pair")) await expect(app.verdict).toHaveAttribute("aria-busy", "false");
      await atPage(`${heading} (${settings})`, settings);
      turn = () => app.page.keyboard.press("PageDown");
    }
  }
}

/** The visible texts that are smaller than this on the screen. */
function smallText(page: Page, least: number): Promise<string[]> {
  return page.evaluate((least) => {
    const size = (element: Element) =>
      parseFloat(getComputedStyle(element).fontSize) *
      (element instanceof SVGTextElement ? element.getScreenCTM()!.a : 1);
    const hasText = (element: Element) => [...element.childNodes].some((it) => it instanceof Text && it.data.trim());
    const texts = [...document.querySelectorAll(".app *")].filter((it) => hasText(it) && it.checkVisibility());
    return texts
      .filter((it) => it.tagName !== "title" && size(it) < least)
      .map((it) => `${size(it)} px: ${it.textContent}`);
  }, least);
}

test.describe("on a projector", () => {
  test.use({ viewport: { width: 1024, height: 768 } });

  test("every lesson page shows its change large, and all that it refers to", async ({ app, page }) => {
    test.slow();
    await app.press("p");
    await eachPage(app, async (name, settings) => {
      await expect.soft.poll(() => app.illegible(16, 8), name).toEqual([]);
      expect.soft(await smallText(page, 13.5), name).toEqual([]);
      const text = page.locator(".lesson-text");
      expect.soft(await text.evaluate((it) => it.scrollHeight - it.clientHeight), name).toBeLessThanOrEqual(1);
      for (const [, part] of settings.matchAll(/show=(\w+)/g)) {
        await expect
          .soft(page.locator(PARTS[part]).first(), name)
          .toBeInViewport({ ratio: part === "source" ? 0 : 0.9 });
      }
    });
  });

  test("Compare is large, an error is on screen, and PageDown steps", async ({ app, page }) => {
    await app.press("Home", "p", "PageDown");
    expect((await app.position()).step).toBe(1);
    await app.press("c");
    await app.graph.locator(".side-by-side").waitFor();
    expect(await smallText(page, 13.5)).toEqual([]);
    await app.drop("broken.ll", "define oops");
    await expect(page.getByRole("alert")).toBeInViewport();
  });

  test("a step can be predicted, and then revealed", async ({ app }) => {
    await app.example("A post-indexed lane load");
    await app.press("p");
    await app.button("Predict").click();
    await expect(app.step).not.toContainText("post-increment");
    await expect(app.graph.locator(".node.new, .node.dying")).toHaveCount(0);
    await expect(app.graph.locator(".node.matched").first()).toBeVisible();
    await app.press("ArrowRight");
    await expect(app.step).toContainText("neon.post-increment");
    await expect(app.graph.locator(".node.new")).toBeVisible();
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 } });

  async function expectToFit(app: Explorer, name: string, essential = app.button("Next step")): Promise<void> {
    expect.soft(await app.page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(390);
    await expect.soft(essential, name).toBeInViewport({ ratio: 1 });
    await expect.soft.poll(() => app.illegible(10, 4), name).toEqual([]);
  }

  test("every lesson page fits, with its change in view", async ({ app }) => {
    test.slow();
    await eachPage(app, (name, settings) =>
      expectToFit(app, name, settings.includes("view=pair") ? app.verdict : undefined),
    );
  });

  test("every stop fits, and nothing in Rules is printed over anything else", async ({ app }) => {
    await app.example("A dot product, with loops");
    await app.walk(async () => expectToFit(app, await app.step.locator("h2").innerText()));
    await app.button("Rules").click();
    const overflows = await app.dialog
      .locator(".dialog-body > *")
      .evaluateAll((rows) => rows.filter((row) => row.scrollHeight > row.clientHeight + 1).length);
    expect(overflows).toBe(0);
  });
});
