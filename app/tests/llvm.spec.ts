import { spawnSync } from "node:child_process";
import { exampleFile, expect, kernelFile, lanescope, test } from "./fixtures";

function run(program: string, args: string, input: string) {
  const result = spawnSync(program, args.split(" "), { input, encoding: "utf8" });
  expect(result.status, `${program}: ${result.error?.message ?? result.stderr}`).toBe(0);
  return result;
}

const TIMES_EIGHT = "define i32 @f(i32 %x) {\n  %m = mul i32 %x, 8\n  %r = udiv i32 %m, 2\n  ret i32 %r\n}\n";

test("opens a link to a real LLVM's visits, steps, and sees a proof", async ({ app, browser, site }) => {
  const link = lanescope(["llvm", "--opt", "opt-22", "--link", "--base", site.url, "-"], TIMES_EIGHT);
  const reader = await app.stranger(browser, link.trim());
  await expect(reader.page.locator(".source")).toContainText(/The steps are those of .*LLVM version 22/);
  await expect(reader.step).toContainText("Visit 1 replaces %m (mul) with a new shl");
  await expect(reader.graph.locator(".node.dying .label")).toHaveText(["mul"]);
  await expect(reader.graph.locator(".node.new .label")).toHaveText(["shl"]);
  await expect(reader.page.locator(".log .lit")).toContainText("shl i32 %x, 3");
  await reader.press("ArrowRight");
  await expect(reader.step).toContainText(/Step 2 of.*llvm\.visit.*✓ proved/s);
  await expect(reader.tally).toContainText(`${(await reader.position()).last} proved`);

  await reader.compiling(() => reader.button("Continue with Lanescope").click());
  await expect(reader.editor).toContainText("lshr");
  await expect(reader.assembly).toContainText("instructions");
});

test("pastes clang's -print-changed, and steps through the passes", async ({ app, page }) => {
  const c = `static int square(int x) { return x * x; }
    int sum(int *p, int n) { int s = 0; for (int i = 0; i < n; i++) s += square(p[i]); return s; }`;
  const dumps = run("clang-22", "-O2 -S -emit-llvm -mllvm -print-changed -x c - -o -", c).stderr;
  await app.compiling(() => app.pasteOnly(dumps));
  await expect(app.select("Function")).toHaveValue("sum");
  const passes: string[] = [];
  const stops = await app.walk(async () => passes.push(await app.step.locator("h3").innerText()));
  expect(stops).toBe((await app.position()).last + 1);
  expect(passes).toEqual(expect.arrayContaining(["SROAPass", "InlinerPass", "InstCombinePass", "LoopVectorizePass"]));
  await expect(page.locator(".log")).toContainText("llvm.vector.reduce.add");
  await expect(app.tally).toHaveAttribute("aria-busy", "false", { timeout: 120_000 });
  await expect(app.tally).toContainText(/[1-9]\d* proved, [1-9]\d* held/);

  await app.compiling(() => app.select("Function").selectOption("square"));
  await app.reload();
  await expect(app.steps).toContainText("SROAPass");
  await app.compiling(() => app.button("Close").click());
  await expect(app.editor).toContainText("@collapse");
});

test("a report's before and after is one click away, and a wrong one gets its counterexample", async ({ app }) => {
  const after = TIMES_EIGHT.replace("udiv", "sdiv");
  await app.paste(`This:\n\n\`\`\`llvm\n${TIMES_EIGHT}\`\`\`\n\nbecomes:\n\n\`\`\`llvm\n${after}\`\`\`\n`);
  await app.compiling(() => app.button("Step through the versions").click());
  await expect(app.graph.locator(".node.new .label")).toHaveText(["sdiv"]);
  await expect(app.step).toContainText("The check failed");
});

test("compares with LLVM's assembly, with both counts and estimates", async ({ app, page }) => {
  const source = kernelFile("clang-x86.sum_words.ll");
  await app.paste(source);
  await expect(app.assembly.locator(".cost summary")).toContainText(
    /Estimate: [\d.]+ cycles per iteration \(Skylake\)/,
  );
  await app.click("Compare");
  await app.select("Compare with").selectOption("pasted");
  const theirs = run("llc-22", "-mattr=+avx2", source).stdout;
  await page.getByRole("textbox", { name: "Assembly to compare with" }).fill(theirs);
  const sides = page.locator(".side-by-side > div");
  const count = theirs.split("\n").filter((line) => /^\t[a-z]/.test(line)).length;
  await expect(sides.locator("h3")).toHaveText([/\d+ instructions/, `pasted${count} instructions`]);
  await sides.last().locator("summary").click();
  await expect(sides.last().locator(".cost .loop")).toHaveCount(2);
});

test("compares with a test's CHECK lines, and with the pinned code", async ({ app, page }) => {
  const checks = "; A-LABEL: f:\n; A-NEXT: ubfiz w0, w0, #2, #29\n; B-LABEL: f:\n; B-NEXT: leal (,%rdi,4), %eax\n";
  await app.paste(checks + TIMES_EIGHT);
  await app.click("Compare");
  await expect(app.select("Prefix")).toHaveValue("B");
  await app.select("Prefix").selectOption("A");
  await expect(page.locator(".side-by-side")).toContainText("ubfiz");

  await app.click("Pin this code");
  await expect(app.graph).toContainText("The code is as it was pinned");
  await app.paste(exampleFile("peepholes.ll"));
  await expect(app.graph.locator(".tally")).toContainText(/Pinned: \d+ instructions.*Now: \d+ instructions/);
});
