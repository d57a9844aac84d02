// Clocks inside the page, so that the time of driving the browser does not count.

import type { Page } from "@playwright/test";

export interface Lap {
  /** From the key or the click until the page's thread has painted the answer, in milliseconds. */
  painted: number;
  /** The animation frames until then, the one that paints it included. */
  frames: number;
  /** From the first request to a worker until its reply, in milliseconds. */
  roundTrip: number;
}

declare global {
  interface Window {
    /** When each request went to a worker other than the prover, and how long the reply took. */
    trips: { sent: number; took?: number }[];
    lap: Promise<Lap>;
  }
}

export async function watchWorkers(page: Page): Promise<void> {
  await page.addInitScript(() => {
    window.trips = [];
    window.Worker = class extends Worker {
      private trip?: (typeof window.trips)[number];
      private readonly isTimed: boolean;

      constructor(url: string | URL, options?: WorkerOptions) {
        super(url, options);
        this.isTimed = options?.name !== "prover";
        this.addEventListener("message", () => {
          if (this.trip) this.trip.took ??= performance.now() - this.trip.sent;
        });
      }

      terminate(): void {
        if (this.trip) this.trip.took ??= NaN;
        super.terminate();
      }

      postMessage(message: unknown): void {
        this.trip = { sent: performance.now() };
        if (this.isTimed) window.trips.push(this.trip);
        super.postMessage(message);
      }
    };
  });
}

/** Timers of this many milliseconds never fire. */
export async function dropTimers(page: Page, dropped: number): Promise<void> {
  await page.addInitScript((dropped) => {
    const start = window.setTimeout.bind(window);
    const setTimeout = (handler: TimerHandler, delay?: number) => (delay === dropped ? 0 : start(handler, delay));
    Object.assign(window, { setTimeout });
  }, dropped);
}

/** Times an input that leads to another step or another run. */
export async function time(page: Page, input: () => Promise<void>): Promise<Lap> {
  await page.evaluate(() => {
    const shown = () => {
      const run = document.querySelector("[data-settled]")?.getAttribute("data-settled");
      return run && `${run} ${document.querySelector("[aria-label=Timeline]")?.getAttribute("aria-valuenow")}`;
    };
    const before = shown();
    window.lap = new Promise((resolve) => {
      const started = new AbortController();
      const start = ({ timeStamp }: Event) => {
        started.abort();
        window.trips = [];
        const frame = (frames: number) => {
          if ((shown() ?? before) === before) return void requestAnimationFrame(() => frame(frames + 1));
          // A message that is posted in an animation frame arrives once that frame is painted.
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () =>
            resolve({ painted: performance.now() - timeStamp, frames, roundTrip: window.trips[0].took ?? NaN });
          port2.postMessage(null);
        };
        requestAnimationFrame(() => frame(1));
      };
      for (const name of ["keydown", "pointerdown"]) {
        addEventListener(name, start, { capture: true, signal: started.signal });
      }
    });
  });
  await input();
  return page.evaluate(() => window.lap);
}
