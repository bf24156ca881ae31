// Drawing. Cells show at once as marks, and stay until a frame has them. Each mark is sent at
// once, so that no later command can overtake it.

/** @import {Cell} from "./protocol.js" */
/** @import {Mark} from "./scene.js" */
import { isAhead, sendAhead } from "./ahead.js";
import { reasonOf, warn } from "./notices.js";
import { contains } from "./rect.js";
import { camera, scene } from "./scene.js";

/** A name for the lines that are undone as one, which no other tab will choose. */
export function newStroke() {
  return 1 + Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
}

/**
 * Draws the cells after from, up to and including to.
 * @type {(from: Cell, to: Cell, state: number, stroke: number) => Promise<void>}
 */
export async function drawLine(from, to, state, stroke) {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
  const cells = [];
  for (let i = 1; i <= steps; i++) {
    const x = from.x + BigInt(Math.round((dx * i) / steps));
    const y = from.y + BigInt(Math.round((dy * i) / steps));
    const cell = camera.wrapped({ x, y });
    if (contains(camera.extent, cell)) cells.push(cell);
  }
  /** @type {Mark} */
  const mark = { cells, state, revision: 0 };
  scene.marks.push(mark);
  await sendAhead({ type: "draw", cells, state, stroke }, mark).catch((error) =>
    warn(reasonOf(error)),
  );
}

/**
 * The state that the latest mark on a cell gives it, or undefined if it has none.
 * @type {(cell: Cell) => number | undefined}
 */
export function markedState({ x, y }) {
  return scene.marks.findLast(({ cells }) => cells.some((c) => c.x === x && c.y === y))?.state;
}

/** Drops the marks that the last frame has caught up with. */
export function dropShownMarks() {
  scene.marks = scene.marks.filter(isAhead);
}
