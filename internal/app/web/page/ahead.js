// What the page shows ahead of the server: a stroke, a selection, a pause. The engine only
// stops between rounds, which on a large board take longer than anyone should wait.

/** @import {Command} from "./protocol.js" */
import { send } from "./link.js";
import { redraw, scene } from "./scene.js";

/** @typedef {{revision: number}} Foreseen Frames show it from that revision on. */

/** @type {(foreseen: Foreseen) => boolean} */
export const isAhead = ({ revision }) => revision > (scene.frame?.status.revision ?? 0);

/**
 * Sends a command, whose effect is ahead until a frame has it or it fails.
 * @type {(command: Command, foreseen: Foreseen) => Promise<void>}
 */
export async function sendAhead(command, foreseen) {
  foreseen.revision = Infinity;
  redraw();
  try {
    foreseen.revision = (await send(command)).revision;
  } catch (error) {
    foreseen.revision = 0;
    throw error;
  } finally {
    redraw();
  }
}

let toggled = { running: false, revision: 0 };

export function isRunning() {
  return isAhead(toggled) ? toggled.running : Boolean(scene.frame?.status.running);
}

export function toggle() {
  toggled = { running: !isRunning(), revision: 0 };
  return sendAhead({ type: "toggle" }, toggled);
}
