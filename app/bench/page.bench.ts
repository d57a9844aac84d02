// The browser's half of `./x bench`. The lab puts `input.ll` into a folder, and reads `samples.json` from it.

import type { Browser } from "@playwright/test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, Explorer, test } from "../tests/fixtures";
import { downloadSize, root } from "../tests/site";
import { dropTimers, type Lap, time, watchWorkers } from "./stopwatch";

const { BENCH_FOLDER = "", BENCH_TARGET = "" } = process.env;
const file = (name: string) => join(BENCH_FOLDER, name);
const report = (samples: Record<string, number[]>) => writeFileSync(file("samples.json"), JSON.stringify(samples));

/** One of the page's delays, in milliseconds. */
const delay = (name: string) =>
  Number(new RegExp(`${name}: u32 = (\\d+)`).exec(readFileSync(join(root, "app/src/effects.rs"), "utf8"))?.[1]);

/** A visitor with a clean profile, who has opened the input. Without `previews`, every step waits for the worker. */
async function visit(browser: Browser, url: string, previews = true): Promise<Explorer> {
  const app = new Explorer(await (await browser.newContext()).newPage(), []);
  await watchWorkers(app.page);
  if (!previews) await dropTimers(app.page, delay("PREVIEW_PAUSE"));
  await app.goto(url);
  await app.compiling(() => app.drop("input.ll", readFileSync(file("input.ll"), "utf8")));
  if ((await app.select("Target").inputValue()) !== BENCH_TARGET) await app.target(BENCH_TARGET);
  return app;
}

/** Waits until the checker and the animations have ended. The prover may take minutes, and no user waits for it. */
async function atRest({ page }: Explorer): Promise<void> {
  // The page puts some work off until the user pauses.
  await page.waitForTimeout(250);
  await page.waitForFunction(
    () => window.trips.every(({ took }) => took !== undefined) && document.getAnimations().length === 0,
    null,
    { polling: 53, timeout: 300_000 },
  );
}

test("module", async ({ browser, site }) => {
  const app = await visit(browser, site.url);
  await app.button("Share").click();
  await app.button("Copy as Markdown").waitFor();
  const runs = [];
  for (let run = 0; run < 10; run++) {
    await atRest(app);
    const assembly = await app.saved("Save the code of all functions");
    expect(assembly.equals(readFileSync(file("native.s"))), "wasm and native code are the same").toBe(true);
    runs.push(await app.page.evaluate(() => window.trips.at(-1)?.took ?? NaN));
  }
  report({ first: runs.slice(0, 1), again: runs.slice(1) });
});

test("edit", async ({ browser, site }) => {
  const pause = delay("TYPING_PAUSE");
  const app = await visit(browser, site.url);
  await app.editor.locator(".number").getByText("100", { exact: true }).click();
  await app.page.keyboard.press("End");
  const painted = [];
  for (let edit = 0; edit < 21; edit++) {
    await atRest(app);
    const code = await app.code();
    painted.push((await time(app.page, () => app.page.keyboard.press(edit % 2 ? "Backspace" : "1"))).painted - pause);
    expect(await app.code()).not.toBe(code);
  }
  report({ painted });
});

for (const [name, previews] of Object.entries({ step: true, hurry: false })) {
  test(name, async ({ browser, site }) => {
    const app = await visit(browser, site.url, previews);
    await app.press("Home");
    const laps: Lap[] = [];
    const nodes = [];
    for (const key of [...".".repeat(20), ...",".repeat(20)]) {
      await atRest(app);
      laps.push(await time(app.page, () => app.page.keyboard.press(key)));
      nodes.push(Number(/of (\d+) nodes/.exec(await app.graph.innerText())?.[1]));
    }
    report({ nodes, painted: laps.map((lap) => lap.painted), frames: laps.map((lap) => lap.frames) });
  });
}

test("jump", async ({ browser, site }) => {
  const app = await visit(browser, site.url, false);
  const { x, y, width, height } = (await app.page.getByRole("slider", { name: "Timeline" }).boundingBox())!;
  const [jumps, steps]: Lap[][] = [[], []];
  for (let jump = 1; jump <= 15; jump++) {
    const share = 0.02 + 0.9 * ((jump * 0.618) % 1);
    await app.page.mouse.move(x + share * width, y + height / 2);
    await atRest(app);
    jumps.push(await time(app.page, () => app.page.mouse.down()));
    await app.page.mouse.up();
    await atRest(app);
    steps.push(await time(app.page, () => app.page.keyboard.press(",")));
  }
  report({
    length: [(await app.position()).last],
    jumpTrip: jumps.map((lap) => lap.roundTrip),
    jumpPainted: jumps.map((lap) => lap.painted),
    stepTrip: steps.map((lap) => lap.roundTrip),
    stepPainted: steps.map((lap) => lap.painted),
  });
});

test("download", () => report({ bytes: [downloadSize()] }));
