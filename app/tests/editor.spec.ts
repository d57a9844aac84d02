import { COLLAPSE, expect, lanescope, test } from "./fixtures";

const TWO =
  "define i32 @one(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y\n}\n\ndefine i32 @two(i32 %x) {\n  %y = xor i32 %x, 2\n  ret i32 %y\n}\n";

/** Loads that NEON can post-increment, one after another. */
function laneChain(count: number): string {
  const link = (i: number) => `  %e${i} = load i32, ptr %p${i}
  %w${i} = insertelement <4 x i32> %v${i}, i32 %e${i}, i32 ${i % 4}
  %v${i + 1} = mul <4 x i32> %w${i}, %v${i}
  %p${i + 1} = getelementptr i8, ptr %p${i}, i64 %stride\n`;
  const body = Array.from({ length: count }, (_, i) => link(i)).join("");
  return `define ptr @chain(ptr %p0, i64 %stride, <4 x i32> %v0, ptr %out) {\n${body}  store <4 x i32> %v${count}, ptr %out\n  ret ptr %p${count}\n}\n`;
}

test("compiles as you type, and has a function picker", async ({ app, page }) => {
  await app.paste(TWO);
  await expect(app.editor.locator(".operation").first()).toHaveText("define");
  await app.compiling(() => app.select("Function").selectOption("two"));
  await expect(app.assembly).toContainText("xor");
  await app.clickLine("xor");
  await page.keyboard.press("End");
  await page.keyboard.type("34");
  await expect(app.assembly).toContainText("$234");
});

test("saves the code of all functions, and names those that it leaves out", async ({ app }) => {
  await app.paste(`${TWO}define void @three(ptr %p) {\n  atomicrmw add ptr %p, i32 1 seq_cst\n  ret void\n}\n`);
  await app.button("Share").click();
  const [comment, ...code] = (await app.saved("Save the code of all functions")).toString().split("\n");
  expect(comment).toMatch(/^\/\* @three is left out: .* \*\/$/);
  expect(code.join("\n")).toBe(lanescope(["asm", "-"], TWO));
});

test("shows an error in place, and keeps the last good result as stale", async ({ app, page }) => {
  const code = await app.code();
  await app.pasteOnly("define i32 @f(i32 %x) {\n  %y = add i32 %x, %nope\n  ret i32 %y\n}\n");
  await expect(page.getByRole("alert")).toContainText(/Line 2, column 20: .*%nope/);
  await expect(app.editor.locator(".cm-lintRange-error")).toHaveText("%nope");
  await expect(app.assembly).toContainText("stale");
  expect(await app.code()).toBe(code);
  await app.button("To the input").click();
  await expect(app.step).toContainText("Step 0 of");
  await expect(app.node("%mixed")).toBeVisible();
  await app.paste(TWO);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(app.assembly).not.toContainText("stale");
});

test("loses nothing that was typed", async ({ app, page }) => {
  const broken = "define i32 @mine(i32 %x) { not finished";
  await app.pasteOnly(broken);
  await expect(page.getByRole("alert")).toBeVisible();
  await page.reload();
  await expect(app.editor).toHaveText(broken);

  await app.example("Cross product");
  await app.editor.press("ControlOrMeta+z");
  await expect(app.editor).toHaveText(broken);

  await app.example("Horizontal sum");
  await app.paste(TWO);
  await app.select("Examples").selectOption({ label: "@mine" });
  await expect(app.editor).toHaveText(broken);
});

test("opens a chosen or dropped file, and refuses bitcode", async ({ app, page }) => {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Open file").click()]);
  await chooser.setFiles({ name: "two.ll", mimeType: "text/plain", buffer: Buffer.from(TWO) });
  await expect(app.assembly).toContainText("one:");
  await app.drop("collapse.ll", COLLAPSE);
  await expect(app.assembly).toContainText("collapse:");
  await page
    .locator("#file")
    .setInputFiles({ name: "f.bc", mimeType: "", buffer: Buffer.from([0x42, 0x43, 0xc0, 0xde, 0, 0]) });
  await expect(app.graph).toContainText(/f\.bc cannot be opened: .*bitcode/);
  expect(await app.source()).toBe(COLLAPSE);
});

test("explains, counts and copies the assembly, in either syntax", async ({ app, page }) => {
  const instructions = app.assembly.locator("button.line");
  await expect(app.assembly).toContainText(`${await instructions.count()} instructions`);
  await expect(instructions.locator(".comment").first()).toBeVisible();
  await instructions.first().focus();
  await expect(page.getByRole("tooltip")).toContainText(/\w+ \w+/);
  await app.compiling(() => app.button("Intel").click());
  await app.button("Copy").click();
  await expect(app.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(lanescope(["asm", "--intel", "-"], COLLAPSE));
});

test("shows what a rule or a replay changes, and two targets side by side", async ({ app }) => {
  await app.example("A post-indexed lane load");
  await app.compiling(() => app.button("Switch this rule off").click());
  await app.button("vs default").click();
  await expect(app.graph.locator("ins.line", { hasText: "add" })).toBeVisible();
  await expect(app.graph.locator("del.line", { hasText: "ld1" })).toBeVisible();
  await app.select("Compare with").selectOption("sse4.1");
  await expect(app.graph.locator(".side-by-side > div")).toHaveText([/^neon.*ld1/s, /^sse4\.1.*pinsrd/s]);

  await app.example("A vector getelementptr, one lane used");
  await app.button("Rules").click();
  await app.dialog.getByRole("checkbox", { name: /gep-zero-loop/ }).check();
  await expect(app.page.getByText("The rules loop.")).toBeAttached();
});

test("with 2,500 loads, keeps only what is on screen in the page, and types while the worker is busy", async ({
  app,
  page,
}) => {
  await app.target("neon");
  await app.paste(laneChain(2500));
  await app.press("ArrowRight", "ArrowRight");
  await expect(app.graph).toContainText(/\d+ of \d{4,} nodes/);
  await app.press("w");
  await expect(app.graph).toContainText(/320 of \d{4,} nodes/);
  await app.button("Widen").click();
  await expect(app.graph).toContainText(/640 of \d{4,} nodes/);
  await app.press("w");
  await app.press("End");
  await expect(app.graph).not.toContainText(/640 of \d{4,} nodes/);
  expect(await page.locator("*").count()).toBeLessThan(6000);

  for (const worker of page.workers()) await worker.evaluate("setTimeout(() => { for (;;); })");
  await app.editor.press("ControlOrMeta+Home");
  await page.keyboard.type("; still typing\n");
  await expect(app.editor).toContainText("; still typing");
  await app.compiling(() => page.keyboard.type(";\n", { delay: 150 }));
});

test("draws only what is in view of a big graph, and saves all of it", async ({ app }) => {
  await app.paste(laneChain(40));
  await app.press("Home", "w", ...Array<string>(12).fill("+"));
  const all = parseInt((await app.graph.locator("#dag").getAttribute("aria-label"))!);
  expect(await app.nodes.count()).toBeLessThan(all / 2);
  await app.button("Share").click();
  expect((await app.saved("SVG")).toString().match(/data-node=/g)).toHaveLength(all);
  await app.press("Escape", "f");
  await expect(app.nodes).toHaveCount(all);
});

test("cancels a long run", async ({ app, page }) => {
  for (const worker of page.workers()) await worker.evaluate("setTimeout(() => { for (;;); })");
  // A stuck worker may be replaced at any time, so no new one gets any work either.
  const unmute = await page.evaluateHandle(() => {
    const original = Object.getOwnPropertyDescriptor(Worker.prototype, "postMessage")!;
    Worker.prototype.postMessage = () => {};
    return () => void Object.defineProperty(Worker.prototype, "postMessage", original);
  });
  await app.select("Target").selectOption("neon");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await app.button("Cancel").click();
  await unmute.evaluate((run) => run());
  await expect(app.assembly).toContainText("stale");
  await app.compiling(() => app.button("Run again").click());
  expect(await app.code()).toBe(lanescope(["asm", "--target", "neon", "-"], COLLAPSE));
});

test("restarts a worker that dies, and keeps the text", async ({ app, page }) => {
  await app.paste(TWO);
  await app.compiling(() => page.workers()[0].evaluate("setTimeout(() => { throw new Error('out of memory'); })"));
  await expect(app.graph).toContainText(/The engine stopped and was restarted.*out of memory/);
  expect(await app.source()).toBe(TWO);
  await app.press("Home");
  await expect(app.node("%y")).toBeVisible();
  app.errors.splice(0, Infinity, ...app.errors.filter((error) => !error.includes("out of memory")));
});
