import { expect, test } from "./fixtures";

test("draws ports, types, constants, masks and chains", async ({ app }) => {
  await app.press("Home");
  await expect(app.node("%mixed").locator(".cell")).toHaveText(["a0", "b0", "a1", "b1"]);
  await expect(app.node("%mixed").locator(".type")).toHaveText("<4 x float>");
  await expect(app.node("%out").locator(".port.constant")).toHaveText("poison");
  await expect(app.graph.locator(".edge.chain").first()).toHaveCSS("stroke-dasharray", /px/);
});

test("marks a change by more than colour, and shows either side of it", async ({ app }) => {
  await app.example("A post-indexed lane load");
  const [made, dying] = [app.graph.locator(".node.new"), app.graph.locator(".node.dying")];
  await expect(made.first().locator(".mark")).toBeVisible();
  await expect(dying.first().locator(".box")).toHaveCSS("stroke-dasharray", /px/);
  const place = await app.node("%p").boundingBox();
  await app.button("Before").click();
  await expect(made).toHaveCount(0);
  await expect(dying.first()).toBeVisible();
  await app.button("After").click();
  await expect(dying).toHaveCount(0);
  await expect(made.first()).toBeVisible();
  expect(await app.node("%p").boundingBox()).toEqual(place);
});

test("animates unless reduced motion is asked for", async ({ app, page }) => {
  await app.press("ArrowRight");
  await expect(app.nodes.first()).toHaveCSS("transition-duration", "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(app.nodes.first()).not.toHaveCSS("transition-duration", "0s");
});

test("pans, zooms, fits, follows and finds", async ({ app, page }) => {
  await app.press("Home");
  const box = async () => (await app.node("%a").locator(".box").boundingBox())!;
  await app.click("Fit");
  const fitted = await box();
  const canvas = (await app.graph.locator(".canvas").boundingBox())!;
  await page.mouse.move(canvas.x + 10, canvas.y + 10);
  await page.mouse.down();
  await page.mouse.move(canvas.x + 70, canvas.y + 50, { steps: 3 });
  await page.mouse.up();
  expect((await box()).x).toBeCloseTo(fitted.x + 60, 0);
  await page.mouse.wheel(0, 200);
  await expect.poll(async () => (await box()).width).toBeLessThan(fitted.width);
  await app.press("f");
  expect(await box()).toEqual(fitted);

  await app.press(...Array<string>(14).fill("Shift+ArrowRight"));
  await app.button("Follow the change").click();
  await app.press("End");
  await expect(app.nodes.last()).not.toBeInViewport();
  await app.button("Follow the change").click();
  await app.press("Home");
  await expect(app.node("%a")).toBeInViewport();

  await app.press("/");
  await page.keyboard.type("holed");
  await expect(app.node("%holed")).toHaveClass(/selected/);
  await page.keyboard.type("?");
  await expect(page.getByLabel("Find a node")).toHaveAttribute("aria-invalid", "true");
});

test("maps the control flow of several blocks", async ({ app, page }) => {
  await app.example("A dot product, with loops");
  await page
    .getByRole("navigation", { name: "Control flow" })
    .getByRole("button", { name: "vector.body", exact: true })
    .click();
  await expect(app.graph.locator(".node.selected")).toBeInViewport();
});

test("draws a cycle as a cycle", async ({ app }) => {
  await app.example("Bug: a cycle in the graph");
  await expect(app.graph).toContainText("The graph has a cycle");
  const nodes = await app.graph.locator(".node.on-path").count();
  expect(nodes).toBeGreaterThan(1);
  expect(await app.graph.locator(".edge.on-path").count()).toBeGreaterThanOrEqual(nodes);
});

test("shows where lanes come from, and typed or rolled values", async ({ app, page }) => {
  await app.press("Home");
  await app.node("%holed").click();
  await expect(app.inspector.locator(".lane")).toHaveText(["a0", "0", "a1", "0"]);
  await expect(app.inspector.locator(".lane").first()).toHaveAttribute("title", /lane 0 of %a.*not demanded/);

  await app.button("Values").click();
  const first = page.getByRole("group", { name: "Arguments" }).getByRole("textbox").first();
  await first.fill("1, 2, 3, 4");
  await expect(app.node("%holed").locator(".value")).toHaveText("1.0 0.0 2.0 0.0");
  await first.fill("1, banana");
  await expect(page.getByRole("group", { name: "Arguments" }).getByRole("status")).toContainText("%a");
  await app.button("Roll").click();
  await expect(first).not.toHaveValue("1, banana");
  await expect(app.node("%b").locator(".value")).not.toBeEmpty();
});

test("lights source, node and assembly together, and follows a selection through the steps", async ({ app, page }) => {
  await app.example("A post-indexed lane load");
  await app.press("Home");
  const [line, code] = [
    app.editor.locator(".cm-line", { hasText: "store" }),
    app.assembly.getByRole("button", { name: /^str/ }),
  ];
  const store = app.nodes.filter({ has: page.locator(".label").getByText("store") });
  for (const pointed of [line, store, code]) {
    await app.button("Learn").hover();
    await expect(line).not.toHaveClass(/\blit\b/);
    await pointed.hover({ position: { x: 30, y: pointed === store ? 30 : 8 } });
    for (const part of [line, store, code]) await expect(part).toHaveClass(/\blit\b/);
  }

  await app.clickLine("store");
  await expect(store).toHaveClass(/selected/);
  await app.press("Escape", "End");
  await expect(app.graph.locator(".node.selected .label")).toHaveText(/^str/);
  await app.button("Filter the list").click();
  await expect(app.steps.locator(".folded")).toHaveCount(0);
  await app.inspector.getByRole("button", { name: /^Made at/ }).click();
  await expect(app.graph.locator(".node.selected")).toHaveClass(/new/);
});

test("maps only the blocks around the step, of many", async ({ app, page }) => {
  const block = (i: number) => `b${i}:\n  %v${i + 1} = xor i32 %v${i}, %k\n  br label %b${i + 1}\n`;
  const blocks = Array.from({ length: 40 }, (_, i) => block(i)).join("");
  await app.paste(`define i32 @f(i32 %v0, i32 %k) {\n${blocks}b40:\n  ret i32 %v40\n}\n`);
  await app.press("Home");
  const map = page.getByRole("navigation", { name: "Control flow" }).getByRole("button");
  await expect(map.last()).toHaveText("b15");
  await map.last().click();
  await expect(map).toHaveText(Array.from({ length: 16 }, (_, i) => `b${i + 7}`));
  await expect(map.nth(8)).toHaveClass(/selected/);
});
