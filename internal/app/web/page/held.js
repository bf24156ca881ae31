// A pattern that is shown where it would land, until it is placed.

/** @import {Cell, Rect, Source, Turn} from "./protocol.js" */
/** @import {Held} from "./scene.js" */
import { catalog } from "./catalog.js";
import { ask, send } from "./link.js";
import { encode } from "./protocol.js";
import { cornerOf, rectAt } from "./rect.js";
import { camera, redraw, scene } from "./scene.js";

/** @type {Turn} */
export const UNTURNED = { mirror: false, quarters: 0 };

/** @type {(held: Held) => Rect} */
export function heldRect({ preview, centre }) {
  const [width, height] = [BigInt(preview.width), BigInt(preview.height)];
  return rectAt({ x: centre.x - width / 2n, y: centre.y - height / 2n }, width, height);
}

/** @type {(source: Source) => Promise<void>} */
export async function hold(source) {
  const restOfMessage = 1000; // bytes
  if (new Blob([encode(source)]).size > catalog.maxMessage - restOfMessage) {
    throw new Error(
      `a paste may have ${catalog.maxMessage >> 20} MiB; open a larger pattern as a file`,
    );
  }
  const preview = await ask("preview", { ...source, turn: UNTURNED });
  scene.held = { source, turn: UNTURNED, preview, centre: scene.cursor ?? camera.centre };
  scene.selection = null;
  scene.begun = true;
  redraw();
}

/** @type {(held: Held, to: Cell) => void} */
export function moveHeld(held, to) {
  held.centre = camera.wrapped(to);
  redraw();
}

/** @type {(held: Held, by: Turn) => Promise<void>} */
export async function turnHeld(held, by) {
  // A mirror reverses the turns that came before it.
  const before = by.mirror ? -held.turn.quarters : held.turn.quarters;
  const turn = { mirror: held.turn.mirror !== by.mirror, quarters: (before + by.quarters) & 3 };
  held.turn = turn;
  const preview = await ask("preview", { ...held.source, turn });
  if (held.turn === turn) held.preview = preview;
  redraw();
}

/** @type {(held: Held) => Promise<void>} */
export async function place(held) {
  await send({ type: "paste", ...held.source, turn: held.turn, at: cornerOf(heldRect(held)) });
  if (scene.held === held) scene.held = null;
  redraw();
}
