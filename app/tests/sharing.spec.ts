import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { COLLAPSE, exampleFile, expect, lanescope, test, traceIn } from "./fixtures";

/** The link with other settings, as another version of Lanescope might have made it. */
function altered(link: string, change: (settings: Record<string, unknown>) => object): string {
  const [base, packed] = link.split("#v1.");
  const [settings, ...source] = inflateSync(Buffer.from(packed, "base64url")).toString().split("\n");
  const payload = [JSON.stringify(change(JSON.parse(settings) as Record<string, unknown>)), ...source].join("\n");
  return `${base}#v1.${deflateSync(payload).toString("base64url")}`;
}

test("a link made in mid-trace opens the same view in a clean profile", async ({ app, browser, page }) => {
  await app.paste(exampleFile("post-increment.forms.ll"));
  await app.target("neon");
  await app.press("Home", ".", ".", ".", "j", "j", "b", "v");
  await page.getByRole("group", { name: "Arguments" }).getByRole("textbox", { name: "%v" }).fill("5, 6, 7, 8");
  await expect(app.node("%v")).toContainText("5 6 7 8");
  const link = await app.link();
  const other = await app.stranger(browser, link);
  expect(await other.source()).toBe(await app.source());
  expect(await other.position()).toEqual(await app.position());
  await expect(other.inspector).toHaveText((await app.inspector.textContent())!);
  await expect(other.button("Before")).toHaveAttribute("aria-pressed", "true");
  await expect(other.node("%v")).toContainText("5 6 7 8");
  expect(await other.code()).toBe(await app.code());
  expect(lanescope(["asm", link])).toBe(await app.code());
});

test("a link from the command line opens on its step", async ({ app, site }) => {
  const link = lanescope(["link", "--target", "neon", "--step", "3", "--base", site.url, "-"], COLLAPSE).trim();
  await app.compiling(() => app.page.goto(link));
  expect((await app.position()).step).toBe(3);
  await expect(app.select("Target")).toHaveValue("neon");
  await expect(app.graph.locator(".notice")).toHaveCount(0);
});

test("the address stays current, Back and Forward work, and a link spares the draft", async ({ app, page, site }) => {
  const mine = "define i8 @mine(i8 %x) {\n  ret i8 %x\n}";
  await app.paste(mine);
  await app.example("Cross product");
  const entries = await page.evaluate(() => history.length);
  await app.press("ArrowRight", "ArrowRight", "End");
  await expect(page).toHaveURL(await app.link());
  expect(await page.evaluate(() => history.length)).toBe(entries);

  await app.compiling(() => page.goBack());
  expect(await app.source()).toBe(mine);
  await app.compiling(() => page.goForward());
  const { step, last } = await app.position();
  expect(step).toBe(last);
  await page.reload();
  await expect(app.editor).toContainText("@cross");
  await app.goto(site.url);
  expect(await app.source()).toBe(mine);
});

test("a link from another engine lands on its step, or says that it could not", async ({ app, browser }) => {
  await app.example("A post-indexed lane load");
  const [link, position] = [await app.link(), await app.position()];
  const renumbered = (settings: Record<string, unknown>) => ({
    ...settings,
    colour: "red",
    disabled: ["gone.rule"],
    step: { ...(settings.step as object), index: 999 },
  });
  const same = await app.stranger(browser, altered(link, renumbered));
  expect(await same.position()).toEqual(position);
  await expect(same.graph).toContainText("The link sets colour");
  await expect(same.page.getByText("is not an optional rule")).toContainText("gone.rule");
  await expect(same.graph).not.toContainText("nearest");

  const changed = await app.stranger(
    browser,
    altered(link, (settings) => ({ ...settings, engine: "0.0.9", disabled: ["neon.post-increment"] })),
  );
  await expect(changed.graph).toContainText(/the nearest one is shown.*0\.0\.9/);
});

test("bad links are repaired or explained", async ({ app, page }) => {
  await app.example("Cross product");
  const link = await app.link();
  await app.example("Horizontal sum");
  await app.compiling(() => page.goto(`${link.slice(0, 200)}%0A${link.slice(200)}).`));
  await expect(app.select("Function")).toHaveValue("cross");
  await page.goto(link.slice(0, -40));
  await expect(app.graph).toContainText("cut short");
  await page.goto(link.replace("#v1.", "#v7."));
  await expect(app.graph).toContainText("format 7");
  await app.paste(`${link.slice(0, 90)}\n${link.slice(90)}`);
  await expect(app.select("Function")).toHaveValue("cross");
});

test("a long link comes with a warning and the trace file, which reopens as recorded", async ({ app }) => {
  const noise = Array.from({ length: 2500 }, (_, i) => (Math.imul(i, 2654435761) >>> 0).toString(36)).join("");
  const source = `${COLLAPSE}; ${noise}\n`;
  await app.paste(source);
  const [code, position] = [await app.code(), await app.position()];
  await app.button("Share").click();
  await expect(app.dialog).toContainText("too long for most issue trackers");
  const trace = (await app.saved("Save the trace file instead")).toString();
  expect(traceIn(trace)).toEqual(JSON.parse(lanescope(["steps", "--json", "-"], source)));
  await app.press("Escape");

  await app.compiling(() => app.drop("old.trace.json", trace.replaceAll("collapse:", "as_recorded:")));
  expect(await app.code()).toBe(code.replace("collapse:", "as_recorded:"));
  expect((await app.position()).last).toBe(position.last);
  await app.drop("cut.json", trace.slice(0, 500));
  await expect(app.page.getByRole("alert")).toContainText("not a Lanescope trace");
});

test("names and comments stay text in the page, the exports and the assembly", async ({ app, page }) => {
  const name = '"<script>\\22`\\0Aalert(1)"';
  const source = `; </textarea><img src=x onerror=alert(1)> \`\`\`\ndefine i32 @${name.replace("\\0A", " ")}(i32 %"<b>&") {\n  %${name} = add i32 %"<b>&", 0\n  ret i32 %${name}\n}\n`;
  await app.paste(source);
  await expect(app.graph).toContainText('%"<script>');
  await expect(page.locator(".app :is(script, b, img[src=x])")).toHaveCount(0);
  expect(await app.code()).toBe(lanescope(["asm", "-"], source));
  expect(await app.code()).not.toMatch(/^alert/m);

  await app.button("Share").click();
  const svg = await page.evaluate(
    (text) => {
      const document = new DOMParser().parseFromString(text, "image/svg+xml");
      return {
        foreign: document.querySelectorAll("parsererror, script, b").length,
        text: document.querySelector(".camera")?.textContent,
      };
    },
    (await app.saved("SVG")).toString(),
  );
  expect(svg).toEqual({ foreign: 0, text: expect.stringContaining("<script>") as unknown });
  expect((await app.saved("PNG")).subarray(1, 4).toString()).toBe("PNG");
  expect((await app.saved("DOT")).toString()).toContain('%\\"<script>');
  expect((await app.saved("Save as Markdown")).toString()).toContain(`\`\`\`\`llvm\n${source}\`\`\`\``);
});

test("the bug report holds the counterexample, and Reduce shrinks a padded input", async ({ app, page }) => {
  await app.example("Bug: a miscompile");
  const padding = Array.from({ length: 50 }, (_, i) => `  %n${i + 1} = ${i % 2 ? "mul" : "xor"} i32 %n${i}, %k\n`).join(
    "",
  );
  await app.paste(
    exampleFile("neutral.fsub-left.ll").replace(
      "%x) {\n",
      `%x, i32 %n0, i32 %k, ptr %p) {\n${padding}  store i32 %n50, ptr %p\n`,
    ),
  );
  await expect(app.step).toContainText("The check failed");
  await app.button("Share").click();
  await app.button("Copy as Markdown").click();
  await expect(app.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /#v1\..*--replay fsub-left-neutral.*### Input.*### Before and after.*### Counterexample.*### Assembly/s,
  );
  await app.press("Escape");
  await app.button("Reduce").click();
  await app.compiling(() => app.button("Open it in the editor").click());
  await expect(app.step).toContainText("The check failed");
  expect((await app.source()).match(/^ {2}\S/gm)?.length).toBeLessThanOrEqual(10);
});

test("the embed snippet works in a frame", async ({ app, page }) => {
  await app.press("End");
  await app.button("Share").click();
  const snippet = await app.dialog.getByRole("textbox", { name: "Embed snippet" }).inputValue();
  const { last } = await app.position();
  await page.evaluate((html) => document.body.insertAdjacentHTML("afterbegin", html), snippet);
  await app.press("Escape");
  const frame = page.frameLocator("iframe");
  await expect(frame.getByRole("region", { name: "Step", exact: true })).toContainText(`Step ${last} of ${last}`);
  await expect(frame.getByRole("textbox", { name: "LLVM IR" })).toBeHidden();
  await frame.getByRole("button", { name: "To the input" }).click();
  await expect(frame.locator(".node", { hasText: "%holed" }).first()).toBeVisible();
  await expect(frame.getByRole("link", { name: "Open in full" })).toHaveAttribute("href", /path\/#v1\./);
});

test("works with its server stopped, and picks up a new release with that release's worker", async ({
  app,
  page,
  site,
}, info) => {
  const releases = () => page.evaluate(async () => (await caches.keys()).join());
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const next = info.outputPath("next");
  cpSync(site.directory, next, { recursive: true });
  const worker = readdirSync(next).find((name) => name.startsWith("worker-"))!;
  renameSync(join(next, worker), join(next, "worker-next.js"));
  for (const file of ["index.html", "service-worker.js"].map((name) => join(next, name))) {
    writeFileSync(
      file,
      readFileSync(file, "utf8")
        .replaceAll(worker, "worker-next.js")
        .replace(/RELEASE = "\d+"/, 'RELEASE = "next"'),
    );
  }
  site.directory = next;
  await page.reload();
  await app.settled();
  expect(page.workers().map((worker) => worker.url())).toContainEqual(expect.stringContaining("worker-next"));
  await expect.poll(releases).toContain("next");
  await expect
    .poll(() =>
      page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        return !registration.installing && !registration.waiting && registration.active?.state;
      }),
    )
    .toBe("activated");

  await site.stop();
  await page.reload();
  await app.settled();
  expect(page.workers()[0].url()).toContain("worker-next");
  await app.paste("define i32 @offline(i32 %x) {\n  ret i32 %x\n}\n");
  await expect(app.assembly).toContainText("offline:");
});
