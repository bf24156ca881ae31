// Light or dark: the system's choice until the user makes one. style.css has the controls'
// colours, and this the board's.

import { catalog } from "./catalog.js";
import { redraw } from "./scene.js";

/** @type {(ramp: {R: number, G: number, B: number}[]) => Uint32Array} */
function paletteOf(ramp) {
  return new Uint32Array(Uint8Array.from(ramp.flatMap(({ R, G, B }) => [R, G, B, 255])).buffer);
}

/** @type {(ramp: {R: number, G: number, B: number}[]) => {ground: string, live: string, palette: Uint32Array}} */
function shadesOf(ramp) {
  const names = ramp.map(({ R, G, B }) => `rgb(${R} ${G} ${B})`);
  return { ground: names[0], live: names[names.length - 1], palette: paletteOf(ramp) };
}

const dark = {
  ...shadesOf(catalog.dark),
  beyond: "#05070d",
  grid: "#1e2538",
  edge: "#56628a",
  accent: "#6fd3ea",
};
const light = {
  ...shadesOf(catalog.light),
  beyond: "#e8ebf1",
  grid: "#e2e6ee",
  edge: "#7c869c",
  accent: "#1f5fd0",
};

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

export function theme() {
  const isDark = dataset.theme ? dataset.theme === "dark" : systemIsDark.matches;
  return isDark ? dark : light;
}

export function switchTheme() {
  dataset.theme = theme() === dark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
  redraw();
}

export function startTheme() {
  dataset.theme = localStorage.getItem("theme") ?? "";
  systemIsDark.addEventListener("change", redraw);
}
