// What the tests do with the page, as a person would, and what they see on it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before } from "node:test";
import { setTimeout } from "node:timers/promises";
import { launchBrowser, serve } from "./harness.js";

const PATIENCE_MS = 120_000;

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** Cells are sorted lists of "x,y". */
export function cellsOf(left, top, ...rows) {
  const live = rows.flatMap((row, y) =>
    [...row].flatMap((mark, x) => (mark === "O" ? [`${left + x},${top + y}`] : [])),
  );
  return live.sort();
}

/** Life on the infinite board, by its definition. */
export function evolve(cells, generations) {
  for (; generations > 0; generations--) {
    const counts = new Map(); // of live cells in each 3x3 square
    for (const [x, y] of cells.map((cell) => cell.split(",").map(Number))) {
      for (let i = 0; i < 9; i++) {
        const key = `${x + (i % 3) - 1},${y + Math.floor(i / 3) - 1}`;
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
    }
    const live = new Set(cells);
    cells = [...counts]
      .filter(([key, n]) => n === 3 || (n === 4 && live.has(key)))
      .map(([key]) => key);
  }
  return cells.sort();
}

/** Waits until look returns what is wanted, or text that matches it. */
export async function eventually(look, wanted) {
  const check = wanted instanceof RegExp ? assert.match : assert.deepEqual;
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(30)) {
    try {
      return check(await look(), wanted);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** The cells on the board that the canvas shows as alive, read from its pixels. */
async function litCells() {
  const { camera } = await import("./scene.js");
  const canvas = document.querySelector("#board");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const { minX, minY, maxX, maxY } = camera.sight;
  const lit = [];
  for (let y = minY; y < maxY; y++) {
    for (let x = minX; x < maxX; x++) {
      const { left, top } = camera.boxOf({ minX: x, minY: y, maxX: x, maxY: y });
      const [column, row] = [left, top].map((pixel) =>
        Math.floor((pixel + camera.scale / 2) * devicePixelRatio),
      );
      const red = column >= 0 && column < canvas.width && data[4 * (row * canvas.width + column)];
      if (red > 200) lit.push(`${x},${y}`);
    }
  }
  return lit.sort();
}

class Tab {
  constructor(page, server) {
    Object.assign(this, { page, server });
  }

  async visit() {
    await this.page.goto(this.server.url);
    await this.reads("#pace", /·/);
    await this.page.locator("#board:not([aria-busy])").waitFor();
  }

  reads(selector, wanted) {
    return eventually(() => this.page.locator(selector).textContent(), wanted);
  }

  cells() {
    return this.page.evaluate(litCells);
  }

  shows(cells) {
    return eventually(() => this.cells(), cells);
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async goTo(text) {
    await this.page.getByLabel("Go to generation").fill(text);
    await this.press("Enter");
  }

  /** The pixel in the middle of a cell. */
  pixelOf(x, y) {
    return this.page.evaluate(
      async (cell) => {
        const { camera } = await import("./scene.js");
        return [camera.x, camera.y].map(
          (axis, i) => axis.pixelOf(BigInt(cell[i]), camera.scale) + camera.scale / 2,
        );
      },
      [x, y],
    );
  }

  async drag(x, y, toX, toY) {
    const [left, top] = await this.pixelOf(x, y);
    // This waits until no panel is in the way.
    await this.page.locator("#board").hover({ position: { x: left, y: top } });
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pixelOf(toX, toY)), { steps: 3 });
    await this.page.mouse.up();
  }

  async open(name, text) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.click("Open");
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  }

  async download(format) {
    await this.click("Download");
    await this.page.getByLabel("Format").selectOption(format);
    const started = this.page.waitForEvent("download");
    await this.click("Download");
    const download = await started;
    return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
  }
}

/** Starts a server and a window. The test fails if the page throws, or turns to another address. */
export async function start(t, args = [], options = {}) {
  const server = await serve(...args);
  const context = await browser.newContext({
    viewport: { width: 1200, height: 700 },
    colorScheme: "dark",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error()));
  context.on(
    "request",
    (request) => request.url().startsWith(server.url) || faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    await server.dispose();
    assert.deepEqual(faults, []);
  });
  return async (prepare) => {
    const tab = new Tab(await context.newPage(), server);
    await prepare?.(tab.page);
    await tab.visit();
    return tab;
  };
}

/** The same, with one tab open. */
export async function startTab(t, args, options) {
  return (await start(t, args, options))();
}
