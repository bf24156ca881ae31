// What the page shows, in one place. Whoever changes it calls redraw, and it is shown
// once before the browser next paints.

/** @import {About, Cell, Frame, Preview, Rect, Sample, Ship, Source, Turn} from "./protocol.js" */
import { Camera } from "./camera.js";

/**
 * @typedef {"draw" | "erase" | "select" | "pan"} Tool
 * @typedef {{ship: Ship, generation: string}} Following The camera is where it is at generation.
 */

/**
 * @typedef {object} Held
 * @property {Source} source
 * @property {Turn} turn
 * @property {Preview} preview
 * @property {Cell} centre
 * @property {Cell} chosen Where it returns to when the mouse leaves the board.
 * @property {number} movedAt When the mouse last moved it.
 */

/**
 * @typedef {object} Mark Cells that have been drawn, and that no frame shows yet.
 * @property {Cell[]} cells
 * @property {number} state
 * @property {number} revision From which frames show them.
 */

export const camera = new Camera();

export const scene = {
  /** @type {Frame | null} */
  frame: null,
  /** @type {About | null} */
  about: null,
  /** @type {Sample[]} */
  chart: [],
  /** @type {Following | null} */
  following: null,
  /** @type {Tool} */
  tool: "draw",
  /** The state that is drawn. */
  state: 1,
  /** @type {Mark[]} */
  marks: [],
  /** @type {Rect | null} It may reach past an edge that wraps. */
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

export const hasMoreStates = () => (scene.about?.states ?? 2) > 2;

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
