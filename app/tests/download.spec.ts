import { exampleFile, expect, Explorer, test } from "./fixtures";
import { downloadSize, gzippedSize } from "./site";

const ANALYST = /^analyst-.*\.wasm$/;

test("the first picture takes at most 1.6 MB, gzipped, and nothing else is fetched before it", async ({
  page,
  site,
}) => {
  // The server says nothing to the request that ends the first download.
  let first: string[] = [];
  const hadPicture = new Promise<boolean>((resolve) => {
    void page.route(/analyst/, async () => {
      first = [...site.served];
      resolve((await page.locator("[data-node]").count()) > 0);
    });
  });
  await page.goto(site.url);
  expect(await hadPicture).toBe(true);
  expect(first.filter((path) => /\.wasm$|service-worker/.test(path))).toEqual([expect.stringContaining("page-")]);
  console.log(`the first picture takes ${gzippedSize(first)} bytes, gzipped`);
  expect(gzippedSize(first)).toBeLessThanOrEqual(1_600_000);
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
