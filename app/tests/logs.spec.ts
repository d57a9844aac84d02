import { writeFileSync } from "node:fs";
import { exampleFile, expect, test } from "./fixtures";

const LOG = exampleFile("post-increment.aarch64.log");

test("drops a log, steps through it, shares it and reopens it", async ({ app, browser, page }) => {
  await app.compiling(() => app.drop("llc.log", LOG));
  await expect(page.getByText("These steps are LLVM’s own")).toBeVisible();
  await expect(app.button("Rules")).toHaveCount(0);
  await expect(app.step).not.toContainText(/proved|held on|Checking/);
  await expect(app.graph.locator(".node.new .label")).toHaveText(["AArch64ISD::LD1LANEpost"]);
  await expect(app.graph.locator(".node.dying")).toHaveCount(3);
  const lit = page.locator(".log .lit").first();
  await expect(lit).toBeInViewport();
  const number = await lit.locator(".line-number").innerText();
  await expect(lit).toHaveText(number + LOG.split("\n")[Number(number) - 1]);

  await app.press("ArrowRight", "ArrowRight");
  const other = await app.stranger(browser, await app.link());
  await expect(other.step).toHaveText((await app.step.textContent())!);
  expect(await other.nodes.allTextContents()).toEqual(await app.nodes.allTextContents());

  await app.button("Share").click();
  const field = app.dialog.getByRole("textbox", { name: "Link" });
  const whole = await field.inputValue();
  await app.button("Only this phase of the log").click();
  await expect.poll(async () => (await field.inputValue()).length).toBeLessThan(whole.length);
  const phase = await app.stranger(browser, await field.inputValue());
  await expect(phase.step.locator(".explanation")).toHaveText((await app.step.locator(".explanation").textContent())!);

  const trace = (await app.saved("Save the trace")).toString();
  await other.compiling(() => other.drop("llc.trace.json", trace));
  await expect(other.page.getByText("These steps are LLVM’s own")).toBeVisible();
});

test("a pasted log leaves the editor's text alone, and has a function picker", async ({ app }) => {
  await app.compiling(() => app.pasteOnly(LOG + exampleFile("in-place.instcombine.log")));
  await app.compiling(() => app.select("Function").selectOption("in_place"));
  await expect(app.step).toContainText("llvm.modify");
  await app.compiling(() => app.button("Close").click());
  await expect(app.editor).toContainText("@collapse");
});

test("finds the loop in a log of 30 MB", async ({ app, page }, info) => {
  const node = (step: number) =>
    `t${(18 + step) % 65536}: i64 = ${step % 2 ? "add t2, Constant:i64<4>" : "sub t2, Constant:i64<-4>"}`;
  const turn = (step: number) =>
    `\nCombining: ${step ? node(step - 1) : "t14: i64 = add t2, Constant:i64<4>"}\nCreating new node: ${node(step)}\n ... into: ${node(step)}\n`;
  const log =
    LOG.slice(0, LOG.indexOf("Combining:")) +
    Array.from({ length: 200_000 }, (_, step) => turn(step)).join("") +
    "\nCombi";
  writeFileSync(info.outputPath("hang.log"), log);
  await app.compiling(() => page.locator("#file").setInputFiles(info.outputPath("hang.log")));
  await expect(app.graph).toContainText("a period of 2 steps");
  await expect(app.steps.locator(".in-loop")).toHaveCount(2);
  expect((await app.link()).length).toBeLessThan(2000);
});
