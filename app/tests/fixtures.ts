// The page as a user sees it, and the command line to compare it with. Any console error fails a test.

import { test as base, type Browser, expect, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, Site } from "./site";

export { expect };

export const exampleFile = (name: string) => readFileSync(join(root, "static/examples", name), "utf8");
export const COLLAPSE = exampleFile("shuffle-zeros.collapse.ll");

export const inputFile = (path: string) => readFileSync(join(root, "app/viewer/tests/inputs", path), "utf8");
export const kernelFile = (name: string) => readFileSync(join(root, "core/tests/inputs/kernels", name), "utf8");

export function lanescope(args: string[], input = ""): string {
  const program = join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "debug/lanescope");
  return execFileSync(program, args, { input, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** The trace in a file that the page saved, without the place that it was saved at. */
export function traceIn(file: Buffer | string): object {
  return { ...(JSON.parse(file.toString()) as object), saved: undefined };
}

/**
 * Runs in the page. It gives what keeps the changed nodes from being read: labels that are too small, or a node that is
 * out of view or covered. That is excused if more than `most` have changed, and a mark says so.
 */
export function illegible({ label, most }: { label: number; most: number }): string[] {
  const changed = [...document.querySelectorAll(".node.new, .node.dying")];
  const isExcused = changed.length > most && document.querySelector(".outside-mark") !== null;
  const faults = changed.flatMap((node) => {
    const { left, top, right, bottom } = node.querySelector(".box")!.getBoundingClientRect();
    const corners = [left + 3, right - 3].flatMap((x) => [top + 3, bottom - 3].map((y) => [x, y]));
    const isSeen = corners.every(([x, y]) => document.elementFromPoint(x, y)?.closest("#dag"));
    const text = node.querySelector<SVGTextElement>("text.label")!;
    const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM()!.a;
    return [!isSeen && !isExcused && `${text.textContent} is out of view`, size < label && `labels of ${size} px`];
  });
  return faults.filter((fault) => fault !== false);
}

/**
 * Runs in the page. After a long turn, Yew puts its work off to a timer, and until then the page looks settled.
 * The delay must not be the page's `PREVIEW_PAUSE`, since the benchmark drops timers of that length.
 */
export const pendingTimers = () => new Promise((resolve) => setTimeout(resolve, 6));

export class Explorer {
  readonly editor: Locator;
  readonly ruleEditor: Locator;
  readonly marks: Locator;
  readonly graph: Locator;
  readonly step: Locator;
  readonly steps: Locator;
  readonly assembly: Locator;
  readonly nodes: Locator;
  readonly inspector: Locator;
  readonly dialog: Locator;
  readonly verdict: Locator;
  readonly tally: Locator;

  constructor(
    readonly page: Page,
    readonly errors: string[],
  ) {
    const region = (name: string) => page.getByRole("region", { name, exact: true });
    [this.graph, this.step, this.steps, this.assembly] = ["Graph", "Step", "Steps", "Assembly"].map(region);
    this.editor = page.getByRole("textbox", { name: "LLVM IR" });
    this.ruleEditor = page.getByRole("textbox", { name: "Rules", exact: true });
    this.marks = page.getByRole("status", { name: "Marks" });
    this.nodes = this.graph.locator(".node");
    this.inspector = page.getByRole("group", { name: "Selected node" });
    this.dialog = page.getByRole("dialog");
    this.verdict = region("Verdict");
    this.tally = page.getByRole("group", { name: "Proofs and checks" });
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  select(name: string): Locator {
    return this.page.getByRole("combobox", { name, exact: true });
  }

  node(name: string): Locator {
    return this.nodes.filter({ has: this.page.locator(".name").getByText(name, { exact: true }) });
  }

  /** Waits until what is on screen is what was asked for, and returns the number of that run. */
  async settled(): Promise<string> {
    return (await this.page.locator("[data-settled]").getAttribute("data-settled")) ?? "";
  }

  /** Does something that compiles, and waits for the result. */
  async compiling(action: () => Promise<unknown>): Promise<void> {
    const before = await this.page.locator(".app").getAttribute("data-settled");
    await action();
    await this.page
      .locator(`[data-settled]:not([data-settled="${before}"])`)
      .waitFor({ state: "attached", timeout: 120_000 });
  }

  async goto(url: string): Promise<void> {
    await this.page.goto(url);
    await this.settled();
  }

  async example(title: string): Promise<void> {
    await this.compiling(() => this.select("Examples").selectOption(title));
  }

  async target(name: string): Promise<void> {
    await this.compiling(() => this.select("Target").selectOption(name));
  }

  async pasteOnly(text: string): Promise<void> {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.editor.press("ControlOrMeta+a");
    await this.editor.press("ControlOrMeta+v");
  }

  async paste(text: string): Promise<void> {
    await this.compiling(() => this.pasteOnly(text));
    await this.editor.press("Escape");
  }

  /** What the page says about one of the user's rules. */
  rule(id: string): Locator {
    return this.page.getByRole("region", { name: "Your rules" }).getByRole("group", { name: id, exact: true });
  }

  /** Replaces the user's rules. The editor is opened from the catalogue if it is not there. */
  async writeRules(text: string): Promise<void> {
    if (!(await this.ruleEditor.isVisible())) {
      await this.button("Rules").click();
      await this.button("Write a rule").click();
    }
    await this.ruleEditor.press("ControlOrMeta+a");
    await this.compiling(() => this.page.keyboard.insertText(text));
  }

  async drop(name: string, text: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, text]) => {
        const data = new DataTransfer();
        data.items.add(new File([text], name));
        return data;
      },
      [name, text],
    );
    await this.graph.dispatchEvent("drop", { dataTransfer });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.answered();
    }
  }

  async click(name: string): Promise<void> {
    await this.button(name).click();
    await this.answered();
  }

  private async answered(): Promise<void> {
    await this.page.evaluate(pendingTimers);
    await this.settled();
  }

  async position(): Promise<{ step: number; last: number }> {
    await this.settled();
    const [, step, last] = /Step (\d+) of (\d+)/.exec(await this.step.innerText()) ?? [];
    return { step: Number(step), last: Number(last) };
  }

  /** Clicks at the start of a line, so that the editor does not scroll sideways. */
  async clickLine(text: string): Promise<void> {
    await this.editor.locator(".cm-line", { hasText: text }).click({ position: { x: 30, y: 8 } });
  }

  async illegible(label: number, most: number): Promise<string[]> {
    await this.settled();
    return this.page.evaluate(illegible, { label, most });
  }

  /** Goes from the input to the end, and does something at each stop. Gives the number of stops. */
  async walk(atStop: () => Promise<unknown>): Promise<number> {
    await this.press("Home");
    for (let stops = 1; ; stops++) {
      await atStop();
      if (await this.button("Next step").isDisabled()) return stops;
      await this.press("ArrowRight");
    }
  }

  /**
   * Loads the page again with a prover that gets no work, as if each proof took for ever. The function that it gives
   * ends that for the workers that start later.
   */
  async stallProver(): Promise<() => Promise<void>> {
    await this.page.addInitScript(() => {
      window.Worker = class extends Worker {
        constructor(url: string | URL, options?: WorkerOptions) {
          super(url, options);
          if (options?.name !== "prover" || sessionStorage.getItem("proves")) return;
          const start = this.postMessage.bind(this);
          this.postMessage = (message: unknown) => {
            if (message instanceof WebAssembly.Module) start(message);
            else document.documentElement.classList.add("stalled");
          };
        }
      };
    });
    await this.reload();
    return () => this.page.evaluate(() => sessionStorage.setItem("proves", "yes"));
  }

  /** The titles of the drafts that the Examples menu offers. */
  async drafts(): Promise<string[]> {
    await this.select("Examples").hover();
    return (await this.page.locator('optgroup[label="Your drafts"] option').allTextContents()).slice(0, -1);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settled();
  }

  async source(): Promise<string> {
    return (await this.editor.locator(".cm-line").allTextContents()).join("\n");
  }

  async code(): Promise<string> {
    return (await this.assembly.locator(".line").allTextContents()).map((line) => `${line}\n`).join("");
  }

  async link(): Promise<string> {
    await this.button("Share").click();
    const link = await this.dialog.getByRole("textbox", { name: "Link" }).inputValue();
    await this.page.keyboard.press("Escape");
    // Shortcuts are off until the page has drawn itself without the dialog.
    await this.page.locator(".dialog-body").waitFor({ state: "detached" });
    return link;
  }

  /** The file that a button of the open Share dialog saves. */
  async saved(button: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return readFileSync(await download.path());
  }

  /** Another visitor, with a clean profile. */
  async stranger(browser: Browser, url: string): Promise<Explorer> {
    const other = new Explorer(await (await browser.newContext()).newPage(), this.errors);
    await other.goto(url);
    return other;
  }
}

export const test = base.extend<{ site: Site; app: Explorer }>({
  site: async ({ context }, use) => {
    const site = new Site();
    await site.start();
    const elsewhere: string[] = [];
    context.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(site.url) && elsewhere.push(request.url()),
    );
    await use(site);
    await site.stop();
    expect(elsewhere).toEqual([]);
  },
  app: async ({ page, site }, use) => {
    const app = new Explorer(page, []);
    await app.goto(site.url);
    await use(app);
    expect(app.errors).toEqual([]);
  },
});
