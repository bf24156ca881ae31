// What the page shows, in one place. Whoever changes it calls redraw, and it is shown
// once before the browser next paints.

/** @import {About, Cell, Frame, Motion, Preview, Rect, Source, Turn} from "./protocol.js" */
import { Camera } from "./camera.js";

/**
 * @typedef {"draw" | "erase" | "select" | "pan"} Tool
 * @typedef {{source: Source, turn: Turn, preview: Preview, centre: Cell}} Held
 */

/**
 * @typedef {object} Mark Cells that have been drawn, and that no frame shows yet.
 * @property {Cell[]} cells
 * @property {boolean} alive
 * @property {boolean} continues
 * @property {number | null} revision From which frames show them, once the server has said.
 */

export const camera = new Camera();

export const scene = {
  /** @type {Frame | null} */
  frame: null,
  /** @type {About | null} */
  about: null,
  /** @type {[generation: number, population: number][]} */
  chart: [],
  /** @type {Motion | null} The ship that the camera follows, at the camera's generation. */
  ship: null,
  /** @type {Tool} */
  tool: "draw",
  /** @type {Mark[]} */
  marks: [],
  /** @type {Rect | null} */
  selection: null,
  /** @type {Rect | null} Where the selection is being dragged to. */
  dragged: null,
  /** @type {Held | null} A pattern that waits to be placed. */
  held: null,
  /** @type {Cell | null} The keyboard's. */
  cursor: null,
  /** Whether the user has begun, and needs no welcome. */
  begun: false,
};

/** @type {(time: number) => void} */
let paint = () => {};
let requested = false;

/** @type {(painter: (time: number) => void) => void} */
export function onRedraw(painter) {
  paint = painter;
}

export function redraw() {
  if (requested) return;
  requested = true;
  requestAnimationFrame((time) => {
    requested = false;
    paint(time);
  });
}
