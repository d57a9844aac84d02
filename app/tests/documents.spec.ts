// Nothing that the user wrote is lost, and nothing false is shown.

import { execFileSync } from "node:child_process";
import { COLLAPSE, exampleFile, expect, Explorer, inputFile, lanescope, test } from "./fixtures";

const named = (name: string) => `define i32 @${name}(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}\n`;

test("undo and redo cross from one document to another, and overwrite none", async ({ app }) => {
  await app.paste(named("b"));
  await app.paste(named("a"));
  await app.compiling(() => app.select("Examples").selectOption({ label: "@b" }));
  await app.compiling(() => app.editor.press("ControlOrMeta+z"));
  expect(await app.source()).toBe(named("a"));

  await app.example("Bug: a miscompile");
  await expect(app.assembly).toContainText("The replay fsub-left-neutral is on");
  await app.compiling(() => app.editor.press("ControlOrMeta+z"));
  await expect(app.page.getByText("The replay")).toHaveCount(0);
  await app.compiling(() => app.editor.press("ControlOrMeta+y"));
  await expect(app.editor).toContainText("@fsub_left");
  await app.reload();
  expect(await app.drafts()).toEqual(["@a", "@b"]);
});

test("two tabs keep their own versions of one draft", async ({ app, context, site }) => {
  await app.paste(named("shared"));
  const other = new Explorer(await context.newPage(), app.errors);
  await other.goto(site.url);
  for (const [tab, comment] of [
    [other, "; theirs"],
    [app, "; ours"],
  ] as const) {
    await tab.editor.press("ControlOrMeta+End");
    await tab.compiling(() => tab.page.keyboard.insertText(comment));
  }
  await Promise.all([app.reload(), other.reload()]);
  expect([await app.source(), await other.source()]).toEqual(["; ours", "; theirs"].map((it) => named("shared") + it));
});

test("says when storage is full, keeps the text over a reload, and saves once there is room", async ({ app, page }) => {
  await app.paste(`${named("old")}; ${"x".repeat(3000)}`);
  await page.evaluate(() => {
    for (let size = 1 << 20, key = 0; size > 16; key++) {
      try {
        localStorage.setItem(`filler${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await app.paste(named("new"));
  await app.reload();
  expect(await app.source()).toBe(named("new"));
  await app.button("Delete other drafts…").click();
  await app.button("Delete").click();
  await app.button("Delete for good").click();
  await expect(app.dialog.getByRole("listitem")).toHaveText([/^@new/]);
  await expect(page.getByText("no room for this draft")).toHaveCount(0);
});

test("reload and Back keep a large link, a trace at its step, a lesson and presentation mode", async ({
  app,
  page,
}) => {
  const large = `${named("large")}${"; padding\n".repeat(15_000)}`;
  await app.paste(lanescope(["link", "-"], large));
  await app.compiling(() => app.drop("c.trace.json", lanescope(["steps", "--json", "-"], COLLAPSE)));
  await app.press("Home", ".", ".", "l");
  await app.compiling(() => app.dialog.getByRole("button", { name: "Reading a DAG" }).click());
  await app.compiling(() => app.button("Continue").click());
  const lesson = await app.link();
  await app.press("p");
  await app.reload();
  await expect(page.getByRole("region", { name: "Lesson" })).toContainText("2 of 4");
  await expect(app.button("Presentation mode")).toHaveAttribute("aria-pressed", "true");

  await app.press("p");
  await app.compiling(() => page.goBack());
  await app.compiling(() => page.goBack());
  await app.reload();
  expect((await app.position()).step).toBe(2);
  await expect(page.getByRole("heading", { name: "c.trace.json" })).toBeVisible();
  await expect(app.graph.locator(".notice")).toHaveCount(0);
  await app.compiling(() => page.goBack());
  await expect(app.select("Function")).toHaveValue("large");
  await app.paste(lesson);
  await expect(page.getByRole("region", { name: "Lesson" })).toContainText("2 of 4");
});

test("Compare follows each change, and comes back after a reload", async ({ app }) => {
  await app.paste(named("f"));
  await app.press("c");
  const other = app.graph.locator(".side-by-side > div").last();
  await app.paste(named("f").replace("add i32 %x, 0", "xor i32 %x, 255"));
  await expect(other).toContainText(/^neon.*eor/s);
  await app.target("neon");
  await app.reload();
  await expect(other).toContainText(/^sse4\.1.*xor/s);

  await app.example("Bug: InstCombine loops");
  await app.press("c");
  await expect(app.graph.locator(".tally .stopped")).toHaveText("Your rules: no code. The rules loop.");
  await expect(app.graph.locator(".tally")).not.toContainText("0 instructions");
});

test("an example's replay ends with the example", async ({ app }) => {
  await app.example("Bug: a miscompile");
  await expect(app.graph).toContainText("The replay fsub-left-neutral is on");
  await app.paste(inputFile("page/neg.ll"));
  expect(await app.code()).toBe(lanescope(["asm", "-"], inputFile("page/neg.ll")));
  await expect(app.page.getByText("The replay")).toHaveCount(0);
});

test("a fold that comes too early is diagnosed, and a trace shows its miscompile", async ({ app }) => {
  await app.example("Bug: a fold comes too early");
  await expect(app.graph).toContainText(
    /These switches make the code worse.*bitcast\.shuffle-to-extract fires in place of/,
  );
  await app.button("Reduce").click();
  await expect(app.dialog).toContainText(/This still gets worse code.*i128/s);
  await app.press("Escape");

  await app.example("Bug: a miscompile");
  await app.press("End", "x");
  const trace = (await app.saved("Save the trace")).toString();
  await app.press("Escape");
  await app.compiling(() => app.drop("bug.trace.json", trace));
  await expect(app.graph).toContainText(/The replay fsub-left-neutral is on.*A check failed/);
  const { step, last } = await app.position();
  expect(step).toBe(last);
});

test("the SVG has its colours in rsvg-convert", async ({ app, page }) => {
  await app.press("x");
  const svg = await app.saved("SVG");
  expect(svg.toString()).not.toMatch(/var\(|light-dark/);
  const png = execFileSync("rsvg-convert", { input: svg }).toString("base64");
  const shares = await page.evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (it) => it.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    const share = (colour: number) => pixels.filter((pixel) => pixel === colour).length / pixels.length;
    return { black: share(0xff000000), green: share(0xffedf7e7) };
  }, png);
  expect(shares.black).toBeLessThan(0.001);
  expect(shares.green).toBeGreaterThan(0.01);
});

test("a quoted link and a whole report open when pasted", async ({ app }) => {
  await app.example("Cross product");
  const link = await app.link();
  await app.press("x");
  const report = (await app.saved("Save as Markdown")).toString();
  await app.press("Escape");
  for (const text of [`> ${link.slice(0, 70)}\n> ${link.slice(70)}`, report]) {
    await app.example("Horizontal sum");
    await app.paste(text);
    await expect(app.select("Function")).toHaveValue("cross");
    await expect(app.editor).not.toContainText("#v");
  }
});

test("when the clipboard is refused, the text stays on screen", async ({ app, page }) => {
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await app.press("x");
  await app.button("Copy as Markdown").click();
  await expect(app.dialog.getByLabel("Text to copy")).toHaveValue(/^## `@collapse`/);
});

test("an embed with a damaged link shows no draft", async ({ app, page, site }) => {
  await app.paste(named("private"));
  await page.goto(`${site.url}?embed#v1.broken`);
  await expect(page.getByRole("alert")).toContainText("The link cannot be opened");
  expect(await page.content()).not.toContain("private");
});

test("says so if no worker can start", async ({ page, site }) => {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor() {
        super("missing-worker.js");
      }
    };
  });
  await page.goto(site.url);
  await expect(page.getByRole("alert")).toContainText("the worker's script could not be loaded");
});

test("a log in UTF-16 is read as a log", async ({ app, page }) => {
  const log = `\ufeff${exampleFile("in-place.instcombine.log")}`;
  await app.compiling(() =>
    page.locator("#file").setInputFiles({ name: "f.log", mimeType: "", buffer: Buffer.from(log, "utf16le") }),
  );
  await expect(page.getByText("These steps are LLVM’s own")).toBeVisible();
});

test("a reload that crosses with a change of the address still finds its document", async ({ app, page }) => {
  await app.compiling(() => app.drop("c.trace.json", lanescope(["steps", "--json", "-"], COLLAPSE)));
  await page.evaluate(() => addEventListener("beforeunload", () => history.replaceState(history.state, "", "#late")));
  await app.reload();
  await expect(page.getByRole("heading", { name: "c.trace.json" })).toBeVisible();
});
