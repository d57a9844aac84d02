// The main paths in an ordinary Firefox. Playwright drives only its own build of it, so these use Puppeteer.

import { test as base, expect } from "@playwright/test";
import { join } from "node:path";
import { type KeyInput, launch, type Page } from "puppeteer-core";
import { onPath } from "../playwright.config";
import { illegible, kernelFile, lanescope, pendingTimers } from "./fixtures";
import { root, Site } from "./site";

const test = base.extend<{ fox: Page }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures that this needs from the pattern.
  fox: async ({}, use) => {
    const site = new Site();
    await site.start();
    const browser = await launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
      defaultViewport: { width: 1280, height: 720 },
      extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
      timeout: 120_000,
    });
    const [page, errors] = [await browser.newPage(), [] as unknown[]];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(site.url);
    await page.waitForSelector("[data-settled]");
    await use(page);
    await browser.close();
    await site.stop();
    expect(errors).toEqual([]);
  },
});

const texts = (page: Page, selector: string) => page.$$eval(selector, (all) => all.map((it) => it.textContent));

async function open(page: Page, file: string, name: string): Promise<void> {
  await (await page.$("input#file"))!.uploadFile(join(root, file));
  await page.waitForSelector(`[data-settled] option[value="${name}"]`);
}

async function press(page: Page, key: KeyInput): Promise<void> {
  await page.keyboard.press(key);
  await page.evaluate(pendingTimers);
  await page.waitForSelector("[data-settled]");
}

test("Firefox compiles a kernel as the command line does, and shows every stop legibly", async ({ fox }) => {
  const name = "clang-x86.split_stereo.ll";
  await open(fox, `core/tests/inputs/kernels/${name}`, "split_stereo");
  const code = lanescope(["asm", "-"], kernelFile(name));
  expect(await texts(fox, ".assembly .line")).toEqual(code.trimEnd().split("\n"));
  let changes = 0;
  while (await fox.$('[aria-label="Next step"]:enabled')) {
    await press(fox, "ArrowRight");
    expect(await fox.evaluate(illegible, { label: 11, most: 8 })).toEqual([]);
    changes += (await fox.$$(".node.new")).length;
  }
  expect(changes).toBeGreaterThan(5);
});

test("Firefox keeps typed text and an opened log over a reload", async ({ fox }) => {
  await fox.focus(".cm-content");
  await fox.keyboard.type("; mine\n");
  await fox.reload();
  await fox.waitForSelector("[data-settled]");
  expect((await texts(fox, ".cm-line"))[0]).toBe("; mine");

  await open(fox, "static/examples/in-place.instcombine.log", "in_place");
  await fox.reload();
  await fox.waitForSelector("[data-settled]");
  expect(await texts(fox, ".source h2")).toEqual(["in-place.instcombine.log"]);
});

test("Firefox finds the counterexample of a pair", async ({ fox }) => {
  await open(fox, "static/examples/wrong-pair.ll", "src");
  await fox.waitForSelector(".node.wrong");
  expect(await texts(fox, ".counterexample td")).toEqual(["127", "0", "1"]);
});

test("Firefox runs a loop on values, and draws its live ranges", async ({ fox }) => {
  await open(fox, "app/viewer/tests/inputs/page/loop.ll", "sum_pos");
  for (const key of ["v", "End", "ArrowLeft"] as const) await press(fox, key);
  expect(await texts(fox, ".turn span")).toEqual([expect.stringMatching(/^\d+ of \d+$/)]);
  expect(await texts(fox, ".chart .place")).toContain("xmm0");
});
