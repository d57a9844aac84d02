import { expect, inputFile, test } from "./fixtures";

test("an exercise is marked by proof and by result, and keeps its answer", async ({ app }) => {
  await app.button("Learn").click();
  await app.compiling(() => app.dialog.getByRole("button", { name: "Exercises" }).click());
  await expect(app.marks).toContainText(/Not solved yet.*user\.differing is wrong/);
  await app.writeRules("%a + 0 => %a");
  await expect(app.marks).toContainText(/Not solved yet.*Every rule is proved.*there are 3/);
  await app.writeRules("(%a | %b) - (%a & %b) => %a ^ %b");
  await expect(app.marks).toContainText(/^Solved/);

  await app.compiling(() => app.button("Continue").click());
  await expect(app.marks).toContainText("Not solved yet");
  await app.compiling(() => app.button("Back").click());
  await expect(app.ruleEditor).toContainText("%a ^ %b");
  await expect(app.marks).toContainText(/^Solved/);
  await app.compiling(() => app.button("Start again").click());
  await expect(app.marks).toContainText("Not solved yet");
});

test("a teacher's lesson stays text, and its link gives a student the task without the answer", async ({
  app,
  page,
  browser,
}) => {
  await app.compiling(() => app.drop("week-3.md", inputFile("page/own-lesson.md")));
  const lesson = page.getByRole("region", { name: "Lesson" });
  await expect(lesson.getByRole("listitem").first()).toContainText('<img src="https://example.org/pixel.png"');
  await expect(lesson.locator("img")).toHaveCount(0);
  await expect(lesson.getByRole("link")).toHaveAttribute("href", "https://example.org/week-3");
  await expect(app.select("Target")).toHaveValue("neon");
  await app.compiling(() => app.button("Continue").click());
  await app.writeRules("%x * 8 => %x << 3");
  await app.reload();
  await expect(app.marks).toContainText(/^Solved/);

  await app.button("Share").click();
  const link = await app.dialog.getByRole("textbox", { name: "Address of the lesson" }).inputValue();
  const student = await app.stranger(browser, link);
  await student.compiling(() => student.button("Continue").click());
  await expect(student.marks).toContainText("There is no rule yet");
});

test("a faulty lesson names its line, and leaves the page as it was", async ({ app, page }) => {
  const before = await app.source();
  await app.button("Learn").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    app.dialog.getByRole("button", { name: "A lesson of your own" }).click(),
  ]);
  const buffer = Buffer.from("# Title\n\n## Page\n\n<!-- target=z80 -->\n");
  await chooser.setFiles({ name: "bad.md", mimeType: "text/markdown", buffer });
  await expect(app.dialog).toContainText("bad.md cannot be opened as a lesson: line 5: target=z80");
  expect(await app.source()).toBe(before);
});
