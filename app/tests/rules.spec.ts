import { AxeBuilder } from "@axe-core/playwright";
import { expect, lanescope, test } from "./fixtures";

const SHORT = `Name: mask
Pre: isPowerOf2(C)
%r = urem %x, C
=>
%r = and %x, C - 1
`;

const PAIR = `define i8 @src_mask(i8 %x, i8 %C) {
  %ones = call i8 @llvm.ctpop.i8(i8 %C)
  %single = icmp eq i8 %ones, 1
  call void @llvm.assume(i1 %single)
  %r = urem i8 %x, %C
  ret i8 %r
}
define i8 @tgt_mask(i8 %x, i8 %C) {
  %low = add i8 %C, -1
  %r = and i8 %x, %low
  ret i8 %r
}
`;

const TIMES_EIGHT = `define i32 @src(i32 %x) {
  %r = mul i32 %x, 8
  ret i32 %r
}
define i32 @tgt(i32 %x) {
  %r = shl i32 %x, 3
  ret i32 %r
}
`;

const UNGUARDED = "Name: mask\nurem %x, C => %x & (C - 1)\n";

const remainder = (divisor: number) => `define <4 x i32> @f(<4 x i32> %x) {
  %r = urem <4 x i32> %x, splat (i32 ${divisor})
  ret <4 x i32> %r
}
`;

for (const [form, rules, guard] of [
  ["short form", SHORT, "isPowerOf2"],
  ["form of a pair", PAIR, "ctpop"],
]) {
  test(`a rule in the ${form} is proved, fires on 8, and is declined on 6`, async ({ app }) => {
    await expect(app.ruleEditor).toHaveCount(0);
    await app.paste(remainder(8));
    await app.writeRules(rules);
    await expect(app.rule("user.mask")).toContainText(/Proved at .*i8/);
    await app.rule("user.mask").getByRole("button", { name: "step 1" }).click();
    await expect(app.step).toContainText("user.mask");
    await expect(app.step.locator(".rule-pattern")).toContainText("urem");

    await app.paste(remainder(6));
    await expect(app.rule("user.mask")).toContainText("Declined after");
    await app.rule("user.mask").getByRole("button", { name: "the input" }).click();
    await expect(app.step.locator(".declined")).toContainText(guard);
  });
}

test("two rules that undo each other are both named, even if the function does not set them off", async ({ app }) => {
  await app.paste(remainder(8));
  await app.writeRules("Name: there\n%x * 2 => %x << 1\n\nName: back\n%x << 1 => %x * 2\n");
  const fight = "user.back and user.there undo each other";
  await expect(app.rule("user.there")).toContainText(fight);
  await expect(app.graph).not.toContainText("The rules loop");
  await app.compiling(() => app.rule("user.there").getByRole("button", { name: "Open the example" }).first().click());
  await expect(app.graph.locator(".banner.fault")).toContainText(fight);
});

test("a wrong rule runs under a warning, fails the check at its own step, and can be switched off", async ({
  app,
  page,
}) => {
  await app.paste(remainder(6));
  const right = await app.code();
  await app.writeRules(UNGUARDED);
  const rule = app.rule("user.mask");
  await expect(rule).toContainText(/Wrong at .*%x = .*It still runs/);
  await expect(app.graph.locator(".banner.fault")).toContainText(
    "user.mask changes what the function computes, at step 1",
  );
  await rule.getByText(/^Assembly: \d+ instructions with it, \d+ without/).click();
  await expect(rule.locator("ins", { hasText: "and" })).toHaveCount(1);
  expect((await new AxeBuilder({ page }).include(".own-rules").analyze()).violations).toEqual([]);

  await app.button("Fold your rules").click();
  await expect(app.graph).toContainText("user.mask is wrong");
  await app.button("Show the rules").click();
  await app.compiling(() => rule.getByRole("checkbox").uncheck());
  expect(await app.code()).toBe(right);
  await app.compiling(() => rule.getByRole("button", { name: "Open it as a pair" }).click());
  await expect(app.verdict).toContainText("Wrong");
});

test("a link made with rules compiles the same for a stranger and on the command line", async ({ app, browser }) => {
  await app.paste(remainder(6));
  const without = await app.code();
  await app.writeRules(UNGUARDED);
  const [link, code] = [await app.link(), await app.code()];
  expect(code).not.toBe(without);
  const other = await app.stranger(browser, link);
  expect(await other.code()).toBe(code);
  await expect(other.rule("user.mask")).toContainText("Wrong");
  expect(lanescope(["steps", link])).toContain("user.mask");
  await app.reload();
  await expect(app.ruleEditor).toContainText("urem %x, C");
});

test("an error has its place, and no verdict outlives the text that it was made for", async ({ app, page }) => {
  await app.paste(remainder(8));
  await app.writeRules(SHORT.trimEnd());
  const rule = app.rule("user.mask");
  await expect(rule).toContainText("Proved");
  await page.keyboard.type(" + %y");
  expect(await rule.innerText()).not.toContain("Proved");
  await rule.getByRole("button", { name: "Line 5, column 22" }).click();
  await expect(page.locator(".own-rules .cm-lintRange-error")).toHaveText("%y");
  for (const key of ["Delete", "Delete", "0"]) await page.keyboard.press(key);
  await expect(rule).toContainText("Proved");
});

test("a pair becomes a rule, and a step starts another, which can be undone", async ({ app }) => {
  await app.paste(TIMES_EIGHT);
  await app.compiling(() => app.button("Use as a rule").click());
  await expect(app.ruleEditor).toContainText("@tgt");
  await app.rule("user.rule").getByRole("button", { name: "step 1" }).click();
  await app.compiling(() => app.button("Start a rule from this step").click());
  await expect(app.rule("user.mine")).toContainText("Proved");
  await app.compiling(() => app.ruleEditor.press("ControlOrMeta+z"));
  await expect(app.rule("user.mine")).toHaveCount(0);
  await expect(app.rule("user.rule")).toContainText("Proved");
});

test("a selected node says why nothing fired, while the rules are edited", async ({ app, page }) => {
  await app.paste(remainder(6));
  await app.node("%r").click();
  await app.compiling(() => app.button("Start a rule from this").click());
  await expect(app.ruleEditor).toContainText("urem");
  await app.writeRules(SHORT);
  await app.button("Why did nothing fire here?").click();
  const answer = page.getByRole("region", { name: "Why did nothing fire here?" });
  await expect(answer).toContainText("00000???");
  await expect(answer.getByRole("group", { name: "user.mask" })).toContainText("isPowerOf2");
  expect((await new AxeBuilder({ page }).include(".why-not").analyze()).violations).toEqual([]);
  await app.writeRules("Name: mask\nurem (%x + %y), C => %x\n");
  await expect(answer.locator('[aria-label="user.mask"] > p').last()).toContainText("%x + %y is wanted");
  await app.button("Close the answer").click();
  await expect(app.steps).toBeVisible();
});
