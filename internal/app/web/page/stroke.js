// Drawing. Cells show at once as marks, go to the server in order, and stay until a frame
// has them. If the connection drops they wait for the next.

/** @import {Cell} from "./protocol.js" */
import { Disconnected, send } from "./link.js";
import { reasonOf, warn } from "./notices.js";
import { MAX_STROKE } from "./protocol.js";
import { contains } from "./rect.js";
import { camera, redraw, scene } from "./scene.js";

/** @type {import("./scene.js").Mark | null} */
let sending = null;

/**
 * Draws a line of cells.
 * @type {(from: Cell, to: Cell, alive: boolean, continues: boolean) => void}
 */
export function drawLine(from, to, alive, continues) {
  let mark = scene.marks.at(-1);
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
  const unsent = mark && mark !== sending && mark.revision === null;
  if (!mark || !unsent || !continues || mark.cells.length + steps >= MAX_STROKE) {
    mark = { cells: [], alive, continues, revision: null };
    scene.marks.push(mark);
  }
  for (let i = continues ? 1 : steps; i <= steps; i++) {
    const x = from.x + BigInt(Math.round((dx * i) / steps));
    const y = from.y + BigInt(Math.round((dy * i) / steps));
    const cell = camera.wrapped({ x, y });
    if (contains(camera.extent, cell)) mark.cells.push(cell);
  }
  redraw();
  void sendMarks();
}

/** Sends one mark at a time, so that cells gather in the next while the link is busy. */
export async function sendMarks() {
  while (!sending) {
    const mark = scene.marks.find(({ revision }) => revision === null);
    if (!mark) return;
    sending = mark;
    try {
      mark.revision = await send({
        type: "draw",
        cells: mark.cells,
        alive: mark.alive,
        continues: mark.continues,
      });
    } catch (error) {
      if (error instanceof Disconnected) return;
      mark.revision = 0;
      warn(reasonOf(error));
    } finally {
      sending = null;
      redraw();
    }
  }
}

/** Drops the marks that the last frame has caught up with. */
export function dropShownMarks() {
  const shown = scene.frame?.status.revision ?? 0;
  scene.marks = scene.marks.filter(({ revision }) => revision === null || revision > shown);
}
