import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { exampleFile, expect, lanescope, test, traceIn } from "./fixtures";
import { root } from "./site";

const lessons = join(root, "static/lessons");

for (const file of readdirSync(lessons)) {
  const markdown = readFileSync(join(lessons, file), "utf8");
  const title = markdown.slice(2, markdown.indexOf("\n"));
  test(`walks the lesson “${title}” to its end`, async ({ app, page }) => {
    await app.button("Learn").click();
    let onwards = app.dialog.getByRole("button", { name: title });
    for (const [, heading, settings] of markdown.matchAll(/^## (.*)\n\n<!-- (.*) -->/gm)) {
      await app.compiling(() => onwards.click());
      await expect(page.getByRole("region", { name: "Lesson" })).toContainText(heading);
      if (settings.includes("predict")) await app.button("Reveal").click();
      if (settings.includes("view=pair")) await expect(app.verdict).toContainText(/Wrong|[Pp]roved/);
      else await expect(app.step).toContainText(/(?:at|declined)=(\w+\.\S+)/.exec(settings)?.[1] ?? "Step");
      onwards = app.button("Continue");
    }
    await expect(app.button("More lessons")).toBeVisible();
  });
}

test("the catalogue lists every rule, can be searched, and opens an example", async ({ app }) => {
  const rules = JSON.parse(lanescope(["rules", "--json"])) as unknown[];
  await app.button("Rules").click();
  await expect(app.dialog.getByRole("listitem")).toHaveCount(rules.length);
  await app.dialog.getByRole("searchbox").fill("neutral.operand");
  await expect(app.dialog.getByRole("listitem")).toHaveCount(1);
  await app.compiling(() => app.button("Example").click());
  await expect(app.step).toContainText("neutral.operand");
});

test("the wasm and native engines take the same steps on every example", async ({ app }) => {
  const examples = [...exampleFile("index.md").matchAll(/^- <!-- (\S+\.ll) (.*?) ?--> (.*)$/gm)].filter(
    ([, , settings]) => !/replay|view=pair/.test(settings),
  );
  expect(examples.length).toBeGreaterThan(15);
  for (const [, file, settings, title] of examples) {
    await app.example(title);
    await app.button("Share").click();
    const target = /target=(\S+)/.exec(settings)?.[1];
    const native = lanescope(["steps", "--json", ...(target ? ["--target", target] : []), "-"], exampleFile(file));
    expect(traceIn(await app.saved("Save the trace")), title).toEqual(JSON.parse(native));
    await app.press("Escape");
  }
});
