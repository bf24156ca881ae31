// Drawing. Cells show at once as marks, and stay until a frame has them. Each mark is sent at
// once, so that no later command can overtake it. If the connection drops they wait for the next.

/** @import {Cell} from "./protocol.js" */
/** @import {Mark} from "./scene.js" */
import { Disconnected, send } from "./link.js";
import { reasonOf, warn } from "./notices.js";
import { contains } from "./rect.js";
import { camera, redraw, scene } from "./scene.js";

/**
 * Draws the cells after from, up to and including to.
 * @type {(from: Cell, to: Cell, alive: boolean, continues: boolean) => void}
 */
export function drawLine(from, to, alive, continues) {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
  const cells = [];
  for (let i = 1; i <= steps; i++) {
    const x = from.x + BigInt(Math.round((dx * i) / steps));
    const y = from.y + BigInt(Math.round((dy * i) / steps));
    const cell = camera.wrapped({ x, y });
    if (contains(camera.extent, cell)) cells.push(cell);
  }
  const mark = { cells, alive, continues, revision: null };
  scene.marks.push(mark);
  redraw();
  void sendMark(mark);
}

/** @type {(mark: Mark) => Promise<void>} */
async function sendMark(mark) {
  const { cells, alive, continues } = mark;
  try {
    mark.revision = await send({ type: "draw", cells, alive, continues });
  } catch (error) {
    if (error instanceof Disconnected) return;
    mark.revision = 0; // so that it is dropped
    warn(reasonOf(error));
  }
  redraw();
}

/** Sends the marks that the last connection did not answer. */
export function resendMarks() {
  for (const mark of scene.marks) {
    if (mark.revision === null) void sendMark(mark);
  }
}

/** Drops the marks that the last frame has caught up with. */
export function dropShownMarks() {
  const shown = scene.frame?.status.revision ?? 0;
  scene.marks = scene.marks.filter(({ revision }) => revision === null || revision > shown);
}
