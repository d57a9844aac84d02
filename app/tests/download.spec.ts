import { exampleFile, expect, Explorer, test } from "./fixtures";
import { downloadSize, gzippedSize } from "./site";

const ANALYST = /^analyst-.*\.patch$/;

test("the first picture takes at most 1.6 MB, gzipped, and nothing else is fetched before it", async ({
  page,
  site,
}) => {
  // The server says nothing to the request that ends the first download.
  let first: string[] = [];
  const hadPicture = new Promise<boolean>((resolve) => {
    void page.route(/analyst|editor-/, async () => {
      first = [...site.served];
      resolve((await page.locator("[data-node]").count()) > 0);
    });
  });
  await page.goto(site.url);
  expect(await hadPicture).toBe(true);
  expect(first.filter((path) => /\.zlib$|service-worker/.test(path))).toEqual([expect.stringContaining("page-")]);
  console.log(`the first picture takes ${gzippedSize(first)} bytes, gzipped`);
  expect(gzippedSize(first)).toBeLessThanOrEqual(1_600_000);
});

test("without the editor's script the text and its steps are there, and it can be fetched again", async ({
  page,
  site,
}) => {
  site.refusal = (file) => (file.startsWith("editor-") ? 503 : undefined);
  const app = new Explorer(page, []);
  await app.goto(site.url);
  await expect(page.getByRole("alert")).toContainText("The editor could not be fetched");
  await expect(page.locator(".source")).toContainText("shufflevector");
  await app.press("Home", "ArrowRight");
  expect((await app.position()).step).toBeGreaterThan(0);
  site.refusal = () => undefined;
  await app.button("Try again").click();
  await expect(app.editor).toContainText("shufflevector");
});

test("the page's module, to which the second is a patch, is downloaded once", async ({ browser, site }, info) => {
  // The cache of a private window is too small for it, and the service worker would fetch it for its own store.
  const profile = info.outputPath("profile");
  const options = { ...info.project.use.launchOptions, serviceWorkers: "block" as const };
  const context = await browser.browserType().launchPersistentContext(profile, options);
  let downloads = 0;
  site.refusal = (file) => void (downloads += Number(file.endsWith(".zlib")));
  const app = new Explorer(await context.newPage(), []);
  await app.goto(site.url);
  await expect(app.step).toContainText("proved");
  await context.close();
  expect(downloads).toBe(1);
});

test("the whole site is at most 3 MB, gzipped", () => {
  const size = downloadSize();
  console.log(`dist/ is ${size} bytes, gzipped`);
  expect(size).toBeLessThanOrEqual(3_000_000);
});

test("without the second module a pair is still drawn, and its verdict can be asked for again", async ({
  page,
  site,
}) => {
  site.refusal = (file) => (ANALYST.test(file) ? 503 : undefined);
  const app = new Explorer(page, []);
  await app.goto(site.url);
  await app.paste(exampleFile("wrong-pair.ll"));
  await expect(app.node("%c")).toBeVisible();
  await expect(app.verdict).toContainText(/No verdict.*the server answers 503/);
  site.refusal = () => undefined;
  await app.button("Try again").click();
  await expect(app.verdict).toContainText("127");
});
