import { exampleFile, expect, type Explorer, lanescope, test } from "./fixtures";

const WRONG = exampleFile("wrong-pair.ll");
const LANES = exampleFile("pair.multiply-to-shift.ll");

const headline = (app: Explorer) => app.verdict.getByRole("heading");
const half = (app: Explorer, name: string) => app.graph.getByRole("group", { name, exact: true });

/** Puts the cursor after the `add` of wrong-pair.ll. */
async function goToAdd(app: Explorer): Promise<void> {
  await app.editor.getByText("add", { exact: true }).dblclick();
  await app.page.keyboard.press("ArrowRight");
}

test("with the server stopped, a pasted pair is wrong at 127, and proved once it is mended", async ({
  app,
  page,
  site,
}) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await site.stop();
  await app.reload();
  await app.paste(WRONG);
  await expect(headline(app)).toHaveText("Wrong");
  await expect(app.verdict.getByRole("row")).toHaveText(["%x127", "@src0", "@tgt1"]);
  await expect(half(app, "@src").locator(".value")).toHaveText(["127", "-128", "0", "0"]);
  await expect(half(app, "@tgt").locator(".node.wrong .value")).toHaveText("1");

  await goToAdd(app);
  await page.keyboard.type(" ns");
  await expect(headline(app)).toHaveText("No verdict");
  await expect(app.verdict).not.toContainText("127");
  await page.keyboard.type("w");
  await expect(headline(app)).toHaveText("Proved");
  await expect(app.verdict).toContainText("not to be undef");
  await expect(app.graph.locator(".value")).toHaveCount(0);
});

test("has the verdict above two graphs side by side, the wrong lane marked, and the code of both", async ({ app }) => {
  await app.paste(LANES);
  await expect(app.verdict.locator(".first")).toHaveText(["2", "1", "-128", "poison"]);
  await expect(app.graph.locator(".lane-mark")).toHaveCount(await app.nodes.count());
  const [verdict, source, target] = await Promise.all(
    [app.verdict, half(app, "@src"), half(app, "@tgt")].map(async (part) => (await part.boundingBox())!),
  );
  expect(verdict.y + verdict.height).toBeLessThanOrEqual(source.y);
  expect([target.y, target.x >= source.x + source.width]).toEqual([source.y, true]);

  await app.target("neon");
  for (const name of ["src", "tgt"]) {
    const code = await app.assembly
      .getByRole("group", { name: `@${name}` })
      .locator(".line")
      .allTextContents();
    expect(code.length).toBeGreaterThan(1);
    expect(lanescope(["asm", "--target", "neon", "--function", name, "-"], LANES)).toContain(code.join("\n"));
  }
});

test("says how each of several pairs has fared, and shows the one that is chosen", async ({ app }) => {
  await app.example("A select becomes an and");
  await expect(app.select("Pair").locator("option")).toHaveText(["src_plain (wrong)", "src_frozen (proved)"]);
  await app.select("Pair").selectOption("src_frozen");
  await expect(headline(app)).toHaveText("Proved");
  await expect(half(app, "@tgt_frozen")).toContainText("freeze");
  await app.button("1 wrong").click();
  await expect(app.verdict.getByRole("row", { name: "%y" })).toContainText("poison");
});

test("a pair beyond the prover is tested, and one of two types is an error in the editor", async ({ app, page }) => {
  await app.paste(exampleFile("pair.count-bits.ll"));
  await expect(headline(app)).toHaveText("Not proved");
  await expect(app.verdict).toContainText(/held on \d+ inputs.*loop/);
  await app.paste(WRONG.replace("@tgt(i8", "@tgt(i16"));
  await expect(page.getByRole("alert")).toContainText("Line 7");
  await expect(headline(app)).toHaveText("No verdict");
  await app.compiling(() => app.button("Step through @tgt").click());
  await expect(app.assembly).toContainText("tgt:");
});

test("steps through either function on the counterexample, and comes back", async ({ app, page }) => {
  await expect(app.button("Show the pair")).toHaveCount(0);
  await app.paste(WRONG);
  await expect(headline(app)).toHaveText("Wrong");
  await app.compiling(() => app.button("Step through @src").click());
  await expect(app.node("%a").locator(".value")).toHaveText("-128");
  await app.press("ArrowRight");
  await expect(app.step).toContainText("✓ proved");
  await app.button("Show the pair").click();
  await expect(headline(app)).toHaveText("Wrong");
  await app.compiling(() => app.button("Step through @tgt").click());
  await expect(app.select("Function")).toHaveValue("tgt");
  await page.goBack();
  await expect(headline(app)).toHaveText("Wrong");
});

test("the counterexample goes into the link and the report", async ({ app, browser, page }) => {
  await app.paste(WRONG);
  await expect(headline(app)).toHaveText("Wrong");
  const link = await app.link();
  await expect.poll(() => page.url()).toBe(link);
  const other = await app.stranger(browser, link);
  await other.stallProver();
  await expect(headline(other)).toHaveText("Proving…");
  await expect(other.node("%x").locator(".value")).toHaveText("127");

  await app.button("Share").click();
  const report = (await app.saved("Save as Markdown")).toString();
  expect(report).toContain("i8 %x = 127");
  expect(report).toContain(link);
});

test("reduces a wrong pair", async ({ app }) => {
  await app.paste(LANES.replaceAll("%x) {\n", "%p, <4 x i8> %q) {\n  %x = xor <4 x i8> %p, %q\n"));
  await app.button("Reduce").click();
  await expect(app.dialog).toContainText("This still has a counterexample");
  await app.compiling(() => app.button("Open it in the editor").click());
  await expect(headline(app)).toHaveText("Wrong");
  expect(await app.source()).not.toContain("xor");
});

test("a long proof of a pair can be cancelled, and gives way to an edit", async ({ app, page }) => {
  const release = await app.stallProver();
  await app.paste(WRONG);
  await app.button("Cancel proving").click();
  await expect(app.verdict).toContainText("Proving was cancelled");
  await page.evaluate(() => document.documentElement.classList.remove("stalled"));
  await app.button("Resume proving").click();
  await page.locator("html.stalled").waitFor();
  await release();
  await goToAdd(app);
  await page.keyboard.type(" nsw");
  await expect(headline(app)).toHaveText("Proved");
});

test("on a phone the verdict comes first, and nothing is wider than the screen", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.example("A flag that is wrong in one lane");
  await expect(app.verdict.getByRole("table")).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  expect((await half(app, "@tgt").boundingBox())!.width).toBeGreaterThan(300);
});
