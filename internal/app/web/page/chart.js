// The chart of the population over recent generations.

import { contextOf, find, resize } from "./dom.js";
import { scene } from "./scene.js";
import { theme } from "./theme.js";
import { roughly } from "./words.js";

const INSET = { x: 9, y: 3 }; // CSS pixels

const canvas = find("#chart", HTMLCanvasElement);
const context = contextOf(canvas);
const painted = { chart: scene.chart, theme: theme(), window: 0 };

export function paintChart() {
  const { chart } = scene;
  if (painted.chart === chart && painted.theme === theme() && painted.window === innerWidth) return;
  Object.assign(painted, { chart, theme: theme(), window: innerWidth });
  const { clientWidth: width, clientHeight: height } = canvas;
  resize(canvas, Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  if (chart.length === 0) return;

  const populations = chart.map(([, population]) => population);
  const [least, most] = [Math.min(...populations), Math.max(...populations)];
  const [first, last] = [chart[0][0], chart[chart.length - 1][0]];
  const [left, right, bottom] = [INSET.x, width - INSET.x, height - INSET.y];
  /** @type {(population: number) => number} */
  const yOf = (population) =>
    bottom -
    (most > least ? (population - least) / (most - least) : Math.sign(most) / 2) *
      (bottom - INSET.y);
  context.beginPath();
  context.moveTo(left, yOf(populations[0]));
  for (const [generation, population] of chart) {
    const along = last > first ? (generation - first) / (last - first) : 1;
    context.lineTo(left + along * (right - left), yOf(population));
  }
  context.strokeStyle = context.fillStyle = theme().accent;
  context.lineWidth = 1.5;
  context.lineJoin = "round";
  context.globalAlpha = 1;
  context.stroke();
  context.lineTo(right, height);
  context.lineTo(left, height);
  context.globalAlpha = 0.14;
  context.fill();
  canvas.title = `Population from ${roughly(least)} to ${roughly(most)}, since generation ${roughly(first)}`;
}
