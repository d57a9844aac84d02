import { COLLAPSE, expect, lanescope, test } from "./fixtures";

test("opens on an example that is already compiled", async ({ app }) => {
  await expect(app.editor).toContainText("@collapse");
  await expect(app.step).toContainText(/Step [1-9]\d* of \d+/);
  await expect(app.assembly).toContainText("ret");
  expect(await app.nodes.count()).toBeGreaterThan(3);
});

test("steps through pasted IR and back, and agrees with the command line on both targets", async ({ app }) => {
  await app.example("Cross product");
  await app.paste(COLLAPSE);
  await app.press("Home");
  const walk = async (name: string) => {
    const pictures = [await app.nodes.allTextContents()];
    while (await app.button(name).isEnabled()) {
      await app.click(name);
      pictures.push(await app.nodes.allTextContents());
    }
    return pictures.map(String);
  };
  const forwards = await walk("Next step");
  const { step, last } = await app.position();
  expect(step).toBe(last);
  expect(new Set(forwards).size).toBeGreaterThan(2);
  expect((await walk("Previous step")).reverse()).toEqual(forwards);
  expect((await app.position()).step).toBe(0);
  for (const target of ["neon", "sse4.1"]) {
    await app.target(target);
    expect(await app.code()).toBe(lanescope(["asm", "--target", target, "-"], COLLAPSE));
  }
});

test("explains a shuffle merge with lanes, a verdict and the worklist", async ({ app }) => {
  await app.page.getByLabel("Search the list").fill("x86.shuffle.merge");
  await expect(app.steps.getByText("routine step")).toHaveCount(0);
  await app.steps.locator("button.row").first().click();
  await expect(app.step).toContainText("x86.shuffle.merge");
  await expect(app.step).toContainText("✓ proved");
  await expect(app.step).toContainText("In LLVM:");
  await expect(app.step.getByRole("img", { name: /^Lanes: / })).toHaveCount(2);
  expect(await app.step.locator(".wire").count()).toBeGreaterThan(1);
  await app.example("Bitcasts that cancel");
  await app.steps
    .getByRole("button", { name: /^\d+ .*bitcast/ })
    .first()
    .click();
  await expect(app.step).toContainText(/Worklist: \d+ waiting/i);
  await app.button("Text diff").click();
  await expect(app.graph.locator("del").first()).toContainText("bitcast");
  await expect(app.graph.locator("ins").first()).toBeVisible();
});

test("shows why a rule declined, with the path", async ({ app }) => {
  await app.example("A post-increment that must be declined");
  await expect(app.step).toContainText("neon.post-increment");
  await expect(app.step).toContainText("Declined.");
  expect(await app.graph.locator(".node.on-path").count()).toBeGreaterThan(2);
  await expect(app.steps.locator("[aria-current]")).toContainText("declined");
});

test("folds routine steps, and filters by text and rule", async ({ app }) => {
  const { last } = await app.position();
  const rows = app.steps.locator("button.row:not(.folded, .declined)");
  const story = await rows.count();
  expect(story).toBeLessThan(last + 1);
  await app.steps.locator(".folded").first().click();
  await expect.poll(() => rows.count()).toBeGreaterThan(story);
  await app.button("Routine").click();
  await expect(rows).toHaveCount(last + 1);

  const title = await app.step.getByRole("heading", { level: 3 }).innerText();
  await app.step.locator(".rule-id button").click();
  await expect.poll(async () => [...new Set(await rows.locator(".row-title").allTextContents())]).toEqual([title]);
  await app.page.getByLabel("Search the list").fill("nothing is called this");
  await expect(app.steps).toContainText("No step matches.");
});

test("scrubs by phase, and plays to the end", async ({ app, page }) => {
  const timeline = page.getByRole("slider", { name: "Timeline" });
  await expect(timeline).toContainText(/InstCombine.*Emit/);
  const box = (await timeline.boundingBox())!;
  await page.mouse.move(box.x + box.width / 2, box.y + 26);
  await page.mouse.down();
  const middle = await app.position();
  await page.mouse.move(box.x + box.width + 5, box.y + 26);
  await page.mouse.up();
  expect(middle.step).toBeLessThan(middle.last);
  expect((await app.position()).step).toBe(middle.last);

  await app.press("ArrowLeft", "ArrowLeft");
  await app.button("Play").click();
  await expect(app.button("Pause")).toBeVisible();
  await expect(app.button("Play")).toBeVisible();
  expect((await app.position()).step).toBe(middle.last);
});

test("brackets a loop and names its rules", async ({ app, page }) => {
  await app.example("Bug: InstCombine loops");
  await expect(app.graph).toContainText("gep.zero-size-index and lanes.demanded undo each other");
  await expect(app.steps.locator(".loop-first")).toHaveAttribute("aria-current", "step");
  await expect(app.steps.locator(".loop-last")).toBeVisible();
  await expect(page.locator(".loop-bracket")).toBeVisible();
  await expect(app.assembly).toContainText("there is no code");
});

test("goes to a failed check and loads its counterexample", async ({ app, page }) => {
  await app.example("Bug: a miscompile");
  await expect(app.step).toContainText("The check failed");
  await expect(app.step).toContainText("neutral.operand");
  const wrong = await app.step.locator(".differs td").first().innerText();
  await expect(page.getByRole("group", { name: "Arguments" }).getByRole("textbox")).not.toBeEmpty();
  await expect(app.node("%flipped").locator(".value")).toContainText(wrong);
});

test("draws the next step without waiting for the worker", async ({ app, page, site }) => {
  // After the first key, the main worker gets two requests: for that step, and for the one ahead.
  await page.addInitScript(() => {
    let [workers, allowed] = [0, Infinity];
    addEventListener("keydown", () => (allowed = 2), { once: true, capture: true });
    window.Worker = class extends Worker {
      isMain = workers++ === 0;

      postMessage(message: unknown): void {
        if (this.isMain && --allowed < 0) return;
        if (this.isMain && allowed === 0) {
          this.addEventListener("message", () => document.body.classList.add("ahead"));
        }
        super.postMessage(message);
      }
    };
  });
  await page.goto("about:blank");
  await app.goto(site.url);
  await app.press("End");
  const [end, picture] = [await app.position(), await app.step.innerText()];
  await page.locator("body.ahead").waitFor();
  await app.press("ArrowLeft");
  expect((await app.position()).step).toBeLessThan(end.step);
  expect(await app.step.innerText()).not.toBe(picture);
});
