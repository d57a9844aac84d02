// Real functions, on a laptop.

import { COLLAPSE, expect, exampleFile, inputFile, kernelFile, test } from "./fixtures";

test.use({ viewport: { width: 1280, height: 720 } });

const PLAIN = inputFile("kernels/plain.ll");
const LOOP = inputFile("page/loop.ll");

for (const [name, source, target] of [
  ["alpha0", inputFile("page/alpha0.ll"), "neon"],
  ["split_stereo", kernelFile("clang-arm.split_stereo.ll"), "sse4.1"],
  ["quarter_round", kernelFile("clang-x86.quarter_round.ll"), "neon"],
  ["dot_shorts", kernelFile("clang-arm.dot_shorts.ll"), "sse4.1"],
]) {
  test(`every change of ${name} is in view`, async ({ app }) => {
    await app.paste(source);
    await app.target(target);
    await app.walk(async () => expect(await app.illegible(11, 8)).toEqual([]));
  });
}

test("rgb_grey is a story of few stops, whose repeats open", async ({ app }) => {
  await app.paste(PLAIN);
  await app.compiling(() => app.select("Function").selectOption("rgb_grey"));
  await expect(app.editor.locator(".cm-line", { hasText: "@rgb_grey" })).toBeInViewport();
  const { width, height } = (await app.graph.locator(".canvas").boundingBox())!;
  expect([width >= 630, height >= 480], "the canvas that the native tests assume").toEqual([true, true]);
  expect(await app.walk(async () => expect(await app.illegible(11, 8)).toEqual([]))).toBeLessThanOrEqual(60);
  await expect(app.graph).toContainText("The innermost loop");
  await expect(app.assembly.locator(".main-loop").first()).toBeInViewport();

  const rows = app.steps.locator("button.row:not(.folded)");
  const before = await rows.count();
  await app.steps
    .getByRole("button", { name: /^Open all \d like this/ })
    .first()
    .click();
  await expect.poll(() => rows.count()).toBeGreaterThan(before);
});

test("the whole graph is one key away, and a new function gets a fresh camera", async ({ app }) => {
  await app.paste(kernelFile("clang-x86.matrix_product.ll"));
  await app.press("ArrowRight");
  const own = await app.nodes.count();
  await expect(app.graph.locator(".graph-map .touched")).toHaveAttribute("d", /M/);
  await app.press("w");
  expect(await app.nodes.count()).toBeGreaterThan(2 * own);
  await app.press("f");
  await app.paste("define i32 @f(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}\n");
  expect((await app.position()).step).toBe(0);
  await app.press("ArrowRight");
  expect(await app.illegible(13, 8)).toEqual([]);
});

test("a large change marks what is outside, and the mark pans there", async ({ app }) => {
  await app.paste(
    "define <64 x i32> @f(<64 x i32> %x, <64 x i32> %y) {\n  %r = add <64 x i32> %x, %y\n  ret <64 x i32> %r\n}\n",
  );
  await app.press(".");
  const below = app.graph.getByRole("button", { name: /^↓ \d+ more changed/ });
  await below.click();
  await expect(app.graph.getByRole("button", { name: /^↑ \d+ more changed/ })).toBeVisible();
});

test("hides kinds of node, folds a column and wraps the IR on request", async ({ app, page }) => {
  await app.example("A post-indexed lane load");
  await app.press("Home");
  await app.graph.getByLabel("Hide kinds of node").click();
  await app.graph.getByLabel("Hide address arithmetic").check();
  await app.graph.getByLabel("Hide chains").check();
  await expect(app.node("%next")).toHaveCount(0);
  await expect(app.graph.locator(".edge.chain")).toHaveCount(0);

  const lineHeight = async () => (await app.editor.locator(".cm-line").first().boundingBox())!.height;
  const unwrapped = await lineHeight();
  await app.button("Wrap long lines").click();
  await expect.poll(lineHeight).toBeGreaterThan(1.5 * unwrapped);
  await app.button("Fold the left column").click();
  await app.reload();
  await expect(app.editor).toBeHidden();
  expect((await app.graph.boundingBox())!.width).toBeGreaterThan(900);
  await page.keyboard.press("1");
  await expect(app.editor).toBeVisible();
});

test("the picker demangles, marks what does not compile, and a paste passes over that", async ({ app }) => {
  await app.paste(
    'define void @_Z4stopv() {\n  call void asm "nop", ""()\n  ret void\n}\n' +
      ";\n".repeat(60) +
      "define i32 @_ZN4demo5twice17h0123456789abcdefE(i32 %x) {\n  %y = mul i32 %x, 2\n  ret i32 %y\n}\n" +
      ";\n".repeat(60),
  );
  await expect(app.select("Function").locator("option")).toHaveText(["stop() (does not compile)", "demo::twice"]);
  await expect(app.select("Function")).toHaveValue(/twice/);
  await expect(app.editor.locator(".cm-line", { hasText: "%y = mul" })).toBeInViewport();
});

test("search finds a refusal, whose phase is the same on the timeline", async ({ app, page }) => {
  await app.example("A post-increment that must be declined");
  await page.getByLabel("Search the list").fill("post-increment");
  await expect(app.steps.locator("button.row")).toHaveText([/declined/]);
  await expect(page.locator(".segment.current")).toHaveText((await app.step.locator(".phase").textContent())!);
  await expect(app.graph.locator(".legend .on-path")).toHaveText("why it declined");
});

test("names the step's block apart from the selection's, and narrows to a block", async ({ app, page }) => {
  await app.paste(LOOP);
  await app.clickLine("%11 = phi");
  await expect(app.node("%11").locator(".port")).toHaveText(["splat 0 from %5", /from %23/]);
  await app.press("Escape", "ArrowRight", "ArrowRight");
  await expect(app.step).toContainText("in block %18");
  const map = page.getByRole("navigation", { name: "Control flow" });
  await expect(map.locator("[aria-current]")).toHaveText("18");
  await expect(map.locator(".selected")).toHaveText("9");

  await app.step.getByRole("button", { name: "Only this block" }).click();
  await expect(app.steps).toContainText("the block %18");
  await expect(app.steps.locator(".row-subject", { hasText: "%12" })).toHaveCount(0);
});

test("an operand can be clicked, even one outside the picture", async ({ app }) => {
  await app.paste(LOOP);
  await app.press("ArrowRight", "ArrowRight");
  const port = app.graph.locator(".port[data-operand]:has(.stub)").first();
  const operand = await port.getAttribute("data-operand");
  await port.locator("rect").click({ force: true });
  await expect(app.graph.locator(".node.selected")).toHaveAttribute("data-node", operand!);
  await expect(app.graph.locator(".node.selected")).toBeInViewport();
});

test("follows a line to its value, to the step that folded it, and an instruction back to its lines", async ({
  app,
}) => {
  await app.paste(exampleFile("peepholes.ll"));
  await app.press("End");
  await app.clickLine("%same =");
  await expect(app.inspector).toContainText(/Line 3 was folded away by step 1: /);
  await app.assembly.getByRole("button", { name: /^leal/ }).click();
  await app.button("Only what led here").click();
  await expect(app.steps).toContainText("Select one instruction for several nodes");
  await expect(app.steps.locator(".row-subject", { hasText: "udiv" })).toHaveCount(0);
  await expect(app.editor.locator(".touched")).toHaveText([/%scaled =/, /%plus =/, /%sum =/]);
});

test("pointing reveals the linked line and node, with their places in the C", async ({ app }) => {
  await app.paste(inputFile("kernels/plain-g.ll"));
  await app.compiling(() => app.select("Function").selectOption("rgb_grey"));
  await app.press("End");
  await expect(app.assembly.locator(".location").first()).toHaveText(/^plain\.c:\d+$/);
  await expect(app.graph.locator(".location").first()).toHaveText(/^plain\.c:\d+$/);
  await app.press("Home", "ArrowRight");
  await app.assembly
    .getByRole("button", { name: /packuswb/ })
    .first()
    .hover();
  await expect(app.editor.locator(".lit")).toBeInViewport();
  await expect(app.graph.locator(".node.lit").first()).toBeInViewport();
});

test("letters lanes alike in the text, on the node and in both diagrams", async ({ app }) => {
  const odd = [1, 3, 5, 7, 9, 11, 13, 15, ...Array<string>(8).fill("poison")].map((lane) => `i32 ${lane}`).join(", ");
  await app.paste(`define <16 x i8> @f(<16 x i8> %v) {
  %r = shufflevector <16 x i8> %v, <16 x i8> poison, <16 x i32> <${odd}>
  ret <16 x i8> %r
}`);
  await app.press(..."...");
  await expect(app.step.locator(".explanation")).toContainText("With a = %v");
  await expect(app.step.locator(".wiring")).toHaveCount(2);
  await expect(app.graph.locator(".node.new .port").first()).toBeVisible();
  for (const diagram of await app.step.locator(".wiring").all()) {
    await expect(diagram.locator(".strip-name").first()).toContainText("a = %v");
    await expect(diagram.locator(".wire")).toHaveCount(8);
  }
});

test("takes typed memory, shows it before and after, and picks an iteration", async ({ app, page }) => {
  await app.paste(PLAIN);
  await app.compiling(() => app.select("Function").selectOption("rgb_grey"));
  await app.button("Values").click();
  const values = page.getByRole("group", { name: "Arguments" });
  await values.getByRole("textbox", { name: "%2", exact: true }).fill("2");
  await values.getByLabel("Memory behind %0").fill('"AAAzzz"');
  await app.select("Lanes as").selectOption("characters");
  const after = values.getByRole("group", { name: "Before and after, behind %1" }).locator(".written > :last-child");
  await expect(after).toHaveText(["'A'", "'z'"]);
  await values.getByRole("slider", { name: "Iteration" }).fill("1");
  await expect(after).toHaveText(["'A'"]);

  await app.button("Values").click();
  await app.button("Values").click();
  await expect(values.getByLabel("Memory behind %0")).toHaveValue('"AAAzzz"');
  await app.compiling(() => app.select("Function").selectOption("mix_sat"));
  await expect(values.getByLabel("Memory behind %0")).toHaveValue("");
});

test("the back end shows its rows, its order and its live ranges", async ({ app, page }) => {
  await app.example("A multiply and an add become one");
  const rows = page.getByRole("group", { name: "Table rows" }).locator(".candidate");
  await expect(rows).toHaveText([/^mla.*cost 1.*add\(\$0, mul\(\$1, \$2\)\)/, /^add.*cost 2/]);
  await app.press("ArrowRight");
  await expect(page.getByRole("group", { name: "Order" })).toContainText("it ends the block");
  await app.press("ArrowRight");
  await expect(page.getByRole("group", { name: "Live ranges" }).locator(".copy")).toContainText("from v2 to v0");
  await app.press("ArrowLeft", "ArrowLeft");
  await app.compiling(() => app.button("Switch this rule off").click());
  expect(await app.code()).toMatch(/\tmul\t.*\n\tadd\t/);
});

test("the page's keys never change a focused select", async ({ app }) => {
  await app.paste(COLLAPSE);
  await app.target("neon");
  await app.select("Target").focus();
  await app.press("End", "Home", "r", "PageDown", "PageUp", "s");
  await expect(app.select("Target")).toHaveValue("neon");
  await expect(app.button("Routine")).toHaveAttribute("aria-pressed", "true");
});
