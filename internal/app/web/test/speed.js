// Measures the page at 1920x1080 in a real browser:
//
//   scripts/check-web.sh speed [soup] [states] [range] [gemini] [-- flags for the engine, such as -j 1]
//
// Gemini needs LIFE_TORUS_CORPUS. The browser draws without a GPU, on the same CPUs as the engine.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { binary, launchBrowser, serve } from "./harness.js";

const WARM_UP_MS = 1500; // for the browser to finish starting
const TRIES = 10;

const [names, engineFlags = []] = process.argv
  .slice(2)
  .join(" ")
  .split(/(?:^| )-- /)
  .map((part) => part.split(" ").filter(Boolean));
const workloads = {
  soup: { input: ["--soup", "16384x16384"], engine: "tiles", playMs: 3000 },
  states: { input: ["--soup", "8192x8192", "--rule", "StarWars"], engine: "tiles", playMs: 3000 },
  range: { input: ["--soup", "4096x4096", "--rule", "Bosco"], engine: "tiles", playMs: 3000 },
  gemini: {
    input: [join(process.env.LIFE_TORUS_CORPUS ?? "", "macrocell", "gemini.mc.gz")],
    engine: "hashlife",
    playMs: 8000,
  },
};

/** Runs in the page. It records, after each paint, the time and what was shown. */
async function installProbe() {
  const { scene } = await import("./scene.js");
  const probe = { paints: [], input: 0, scene };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (paint) =>
    request((time) => {
      paint(time);
      // A task that is queued here runs once the browser has rendered.
      const button = document.querySelector("#play").ariaLabel;
      const shown = { ...scene.frame.status, marks: scene.marks.length, button };
      scheduler.postTask(() => probe.paints.push({ ...shown, at: performance.now() }), {
        priority: "user-blocking",
      });
    });
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(
      type,
      ({ timeStamp }) => Object.assign(probe, { input: timeStamp, paints: [] }),
      true,
    );
  }
  window.probe = probe;
}

/** The milliseconds from the last input to the first paint that passes a test. */
async function waitUntilShown(page, passes) {
  for (;;) {
    await setTimeout(80);
    const { input, paints } = await page.evaluate(() => ({
      input: window.probe.input,
      paints: window.probe.paints,
    }));
    const first = paints.find(passes);
    if (first) return first.at - input;
  }
}

function summary(times) {
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`;
}

async function measurePlay(page, { input, engine, playMs }) {
  await page.keyboard.press("m");
  await page.keyboard.press("Space");
  await setTimeout(playMs);
  await page.evaluate(() => (window.probe.played = [window.probe.input, window.probe.paints]));
  await page.keyboard.press("Space");
  const [began, paints] = await page.evaluate(() => window.probe.played);
  const last = paints.at(-1);
  const seconds = (last.at - began) / 1000;
  const generations = new Set(paints.map(({ generation }) => generation)).size;
  const command = [...input, "-n", last.generation, "--engine", engine, "--stats", ...engineFlags];
  const alone = JSON.parse(execFileSync(binary, command)).seconds;
  console.log(`  frames of a new generation: ${(generations / seconds).toFixed(1)} a second`);
  const [rate, share] = [last.generation / seconds, (100 * alone) / seconds];
  console.log(`  engine: ${rate.toFixed(0)} gen/s, ${share.toFixed(0)}% of an unwatched run`);
}

/** Zooms in until cells can be drawn, which also times the view while it moves. */
async function measureZoom(page) {
  await page.keyboard.press("Space");
  const paints = await page.evaluate(async () => {
    const { camera } = await import("./scene.js");
    const { glideZoom } = await import("./view.js");
    const [steps, doublings] = [20, Math.log2(4 / camera.scale)];
    window.probe.paints = [];
    for (let i = 0; i < steps; i++) {
      glideZoom(doublings / steps);
      await new Promise((resolve) => window.setTimeout(resolve, 50));
    }
    return window.probe.paints.map(({ at }) => at);
  });
  const rate = (1000 * (paints.length - 1)) / (paints.at(-1) - paints[0]);
  console.log(`  frames while zooming: ${rate.toFixed(1)} a second`);
}

/** A step back is answered with its goal at once, and with its cells after a replay. */
async function measureStepBack(page) {
  const [answers, arrivals] = [[], []];
  await page.keyboard.press("Space");
  await waitUntilShown(page, ({ mode }) => mode === "paused");
  for (let i = 0; i < TRIES; i++) {
    await setTimeout(300);
    const goal = await page.evaluate(() => String(window.probe.scene.frame.status.goal - 1));
    await page.keyboard.press("p");
    answers.push(await waitUntilShown(page, (shown) => shown.goal === goal));
    arrivals.push(await waitUntilShown(page, (shown) => shown.generation === goal));
  }
  console.log(`  a step back, answered: ${summary(answers)}`);
  console.log(`  a step back, done: ${summary(arrivals)}`);
}

async function measureInput(page) {
  const [keys, buttons, marks, strokes] = [[], [], [], []];
  for (let i = 0; i < TRIES; i++) {
    await page.keyboard.press("Space");
    keys.push(await waitUntilShown(page, ({ mode }) => mode === "paused"));
    const { input, paints } = await page.evaluate(() => ({ ...window.probe, scene: null }));
    buttons.push(paints.find(({ button }) => button === "Play").at - input);
    await page.keyboard.press("Space");
    await setTimeout(30 + 7 * i); // anywhere in a step
    await page.mouse.click(600 + 40 * i, 300);
    marks.push(await waitUntilShown(page, () => true));
    strokes.push(await waitUntilShown(page, (shown) => shown.marks === 0));
  }
  console.log(`  a key shown: ${summary(buttons)}`);
  console.log(`  a key, answered by the engine: ${summary(keys)}`);
  console.log(`  a stroke shown: ${summary(marks)}`);
  console.log(`  a stroke, answered by the engine: ${summary(strokes)}`);
}

// Recording the traffic would take more CPU time than painting does, and the default argument has
// every painted frame pass through a file on disk.
const browser = await launchBrowser(undefined, {
  networkEnabled: false,
  ignoreDefaultArgs: ["--disable-dev-shm-usage"],
});
for (const name of names.length > 0 ? names : Object.keys(workloads)) {
  const server = await serve(...workloads[name].input, ...engineFlags);
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1920, height: 1080 });
    await page.goto(server.url);
    await page.waitForSelector("#board:not([aria-busy])");
    await page.evaluate(installProbe);
    await setTimeout(WARM_UP_MS);
    console.log(name);
    await measurePlay(page, workloads[name]);
    await measureZoom(page);
    await measureInput(page);
    await measureStepBack(page);
    await page.close();
  } finally {
    await server.dispose();
  }
}
await browser.close();
