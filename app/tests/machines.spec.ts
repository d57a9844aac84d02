import { expect, lanescope, test } from "./fixtures";

const COUNT = `define i32 @count(i32 %x) {
  %same = add i32 %x, 0
  %n = call i32 @llvm.ctpop.i32(i32 %same)
  ret i32 %n
}
`;

test("sse4.2 is a target, with the code of the command line", async ({ app }) => {
  await app.paste(COUNT);
  await expect(app.assembly).not.toContainText("popcnt");
  await app.target("sse4.2");
  await expect(app.assembly).toContainText("popcnt");
  expect(await app.code()).toBe(lanescope(["asm", "-t", "sse4.2", "-"], COUNT));
});

test("a function that asks for AVX2 gets it, and its halves are marked", async ({ app, page }) => {
  const reversed = Array.from({ length: 32 }, (_, lane) => `i32 ${31 - lane}`).join(", ");
  const source = `define <32 x i8> @reverse(<32 x i8> %v) "target-cpu"="haswell" {
  %r = shufflevector <32 x i8> %v, <32 x i8> poison, <32 x i32> <${reversed}>
  ret <32 x i8> %r
}
`;
  await app.paste(source);
  await expect(app.select("Target")).toHaveValue("avx2");
  await expect(app.assembly).toContainText("vpshufb");
  expect(await app.code()).toBe(lanescope(["asm", "-"], source));
  await app.press("Home");
  await expect(page.locator("[data-node] .seam")).toHaveCount(1);
});

test("an extension is switched on, shown, and kept by a reload and a link", async ({ app, browser }) => {
  await app.paste(COUNT);
  await app.button("Rules").click();
  await app.compiling(() => app.dialog.getByRole("checkbox", { name: "popcnt" }).check());
  await app.button("Close").click();
  await app.reload();
  const other = await app.stranger(browser, await app.link());
  for (const each of [app, other]) await expect(each.assembly).toContainText("popcnt");

  await app.button("Extensions: +popcnt").click();
  await app.compiling(() => app.dialog.getByRole("checkbox", { name: "popcnt" }).uncheck());
  await app.button("Close").click();
  await expect(app.assembly).not.toContainText("popcnt");
  await expect(app.button("Extensions: +popcnt")).toBeHidden();
});

test("a test's command is followed until a target is chosen, and again on request", async ({ app, page }) => {
  const messages = page.locator(".messages");
  await app.paste(`; RUN: llc -mtriple=aarch64 < %s\n${COUNT}`);
  await expect(app.select("Target")).toHaveValue("neon");
  await expect(messages).toContainText("Followed -mtriple=aarch64 on line 1");
  await app.target("sse2");
  await expect(messages).toContainText("asks for neon, but the code is for sse2");
  await app.button("Rules").click();
  await app.compiling(() => app.dialog.getByRole("checkbox", { name: "Follow the input" }).check());
  await app.button("Close").click();
  await expect(app.select("Target")).toHaveValue("neon");
});

test("InstCombine is skipped from the note on llc, and comes back from the switch", async ({ app }) => {
  await app.paste(`; RUN: llc -mtriple=x86_64 < %s\n${COUNT}`);
  await expect(app.steps).toContainText("InstCombine");
  await app.compiling(() => app.button("Skip InstCombine").click());
  await expect(app.steps).not.toContainText("InstCombine");
  await expect(app.button("Skip InstCombine")).toBeHidden();
  await app.page.getByRole("button", { name: /^Rules/ }).click();
  await app.compiling(() => app.dialog.getByRole("checkbox", { name: "Skip InstCombine" }).uncheck());
  await app.button("Close").click();
  await expect(app.steps).toContainText("InstCombine");
});

test("a refusal that names a target has a button for it", async ({ app, page }) => {
  await app.paste(`; RUN: llc -mtriple=x86_64
%r = call <16 x i8> @llvm.x86.ssse3.pshuf.b.128(<16 x i8> %a, <16 x i8> %b)`);
  await app.compiling(() => app.button("Compile for ssse3").click());
  await expect(app.assembly).toContainText("pshufb");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a refusal that names an extension has a button for it", async ({ app, page }) => {
  await app.paste("%r = call <2 x i64> @llvm.x86.aesni.aesenc(<2 x i64> %a, <2 x i64> %b)");
  await expect(app.assembly).toContainText("incomplete");
  await app.compiling(() => app.button("Switch on aes").click());
  await expect(app.assembly).not.toContainText("incomplete");
  await expect(app.button("Extensions: +aes")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("an issue that starts with its URL is read as text", async ({ app }) => {
  const issue = `https://example.org/issues/7#issuecomment-1\n\nRun \`llc -mcpu=nehalem\` on:\n\n\`\`\`llvm\n${COUNT}\`\`\``;
  await app.paste(issue);
  expect(await app.source()).toBe(issue);
  await expect(app.select("Target")).toHaveValue("sse4.2");
  await expect(app.assembly).toContainText("popcnt");
});

test("unknown instructions are listed, and the rest is compiled around them", async ({ app, page }) => {
  await app.paste(`define i32 @partly(ptr %p, i32 %x) {
  %old = atomicrmw add ptr %p, i32 %x seq_cst
  %a = call i32 @llvm.unheard.of(i32 %old)
  %b = call i32 @llvm.never.seen(i32 %a)
  %r = mul i32 %b, %x
  ret i32 %r
}`);
  await expect(page.getByRole("alert")).toContainText("atomicrmw");
  await expect(page.getByRole("alert").locator(".item")).toHaveText([/llvm\.unheard\.of/, /llvm\.never\.seen/]);
  await expect(app.assembly.getByRole("status")).toContainText("This listing is incomplete");
  await expect(app.assembly.locator(".stand-in")).toHaveCount(3);
  await expect(app.assembly).toContainText("imul");
  await app.press("End");
  await expect(app.steps).toContainText("Emit");
});
