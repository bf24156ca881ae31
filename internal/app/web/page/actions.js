// Everything that a button or a key can do. A button names its action in data-action.

/** @import {Command, Turn} from "./protocol.js" */
/** @import {Tool} from "./scene.js" */
import { toggle } from "./ahead.js";
import { openCensus } from "./census.js";
import { enter } from "./cursor.js";
import { openDialog } from "./dialog.js";
import { byId } from "./dom.js";
import { openDownload } from "./download.js";
import { toggleFollowing } from "./follow.js";
import { hold, turnHeld } from "./held.js";
import { send } from "./link.js";
import { clearNotices } from "./notices.js";
import { chooseNextState } from "./palette.js";
import { openPatterns } from "./patterns.js";
import { FULL_SPEED } from "./protocol.js";
import { camera, scene } from "./scene.js";
import { copySelection, deselect, selectAll, textBeingCopied, UNTURNED } from "./selection.js";
import { openSetup } from "./setup.js";
import { switchTheme } from "./theme.js";
import { fitBoard, fitCells, glideZoom } from "./view.js";

/**
 * @typedef {object} Action
 * @property {() => unknown} run
 * @property {string[]} [keys] As keys.js names them. Help shows the first.
 * @property {string} [help]
 */

/** @type {(command: Command) => () => Promise<unknown>} */
const sending = (command) => () => send(command);

/** @type {(tool: Tool) => () => void} */
const choosing = (tool) => () => {
  scene.tool = tool;
};

/** @type {(turn: Turn) => () => Promise<unknown>} */
const turning = (turn) => () =>
  scene.held ? turnHeld(scene.held, turn) : send({ type: "move", turn, by: { x: 0n, y: 0n } });

async function launchGlider() {
  await Promise.all([
    send({ type: "paste", name: "glider", turn: UNTURNED, at: camera.centre }),
    send({ type: "play" }),
  ]);
}

function pasteFromClipboard() {
  const refused = () => {
    throw new Error("the browser keeps the clipboard from this button; press Ctrl+V or ⌘V");
  };
  const coming = textBeingCopied() ?? navigator.clipboard.readText().catch(refused);
  return hold(coming.then((text) => ({ text })));
}

function dismiss() {
  Object.assign(scene, { held: null, cursor: null });
  deselect();
  clearNotices();
}

/** @type {Record<string, Action>} */
export const actions = {
  toggle: { run: toggle, keys: ["Space"], help: "Play or pause" },
  step: { run: sending({ type: "step" }), keys: ["N", "."], help: "Step" },
  back: { run: sending({ type: "back" }), keys: ["P", ","], help: "Step back" },
  restart: { run: sending({ type: "restart" }), keys: ["R"], help: "Restart" },
  seek: { run: () => byId("goal").focus(), keys: ["G"], help: "Go to a generation" },
  faster: { run: sending({ type: "faster" }), keys: ["+", "="], help: "Faster" },
  slower: { run: sending({ type: "slower" }), keys: ["-"], help: "Slower" },
  flatOut: { run: sending({ type: "speed", speed: FULL_SPEED }), keys: ["M"], help: "Full speed" },

  zoomIn: { run: () => glideZoom(1), keys: ["I"], help: "Zoom in" },
  zoomOut: { run: () => glideZoom(-1), keys: ["O"], help: "Zoom out" },
  fit: { run: fitCells, keys: ["F"], help: "Fit the live cells" },
  fitBoard: { run: fitBoard, keys: ["B"], help: "Fit the board" },
  follow: { run: toggleFollowing, keys: ["Shift+F"], help: "Follow a ship" },

  draw: { run: choosing("draw"), keys: ["D"], help: "Draw" },
  erase: { run: choosing("erase"), keys: ["E"], help: "Erase" },
  previousState: { run: () => chooseNextState(-1), keys: ["["], help: "Draw the state before" },
  nextState: { run: () => chooseNextState(1), keys: ["]"], help: "Draw the next state" },
  select: { run: choosing("select"), keys: ["S"], help: "Select and move" },
  pan: { run: choosing("pan"), keys: ["H"], help: "Pan by dragging" },
  place: { run: enter, keys: ["Enter"], help: "Cursor, toggle, place" },
  dismiss: { run: dismiss, keys: ["Escape"], help: "Put away" },

  selectAll: { run: selectAll, keys: ["Ctrl+A"], help: "Select all" },
  rotate: { run: turning({ mirror: false, quarters: 1 }), keys: ["T"], help: "Rotate" },
  flipX: { run: turning({ mirror: true, quarters: 0 }), keys: ["X"], help: "Flip left and right" },
  flipY: { run: turning({ mirror: true, quarters: 2 }), keys: ["Y"], help: "Flip top and bottom" },
  clear: {
    run: sending({ type: "clear" }),
    keys: ["Delete", "Backspace"],
    help: "Clear the selection",
  },
  scatter: {
    run: sending({ type: "scatter" }),
    keys: ["%"],
    help: "Fill it at random",
  },
  copy: { run: () => copySelection("copy"), keys: ["Ctrl+C"], help: "Copy" },
  cut: { run: () => copySelection("cut"), keys: ["Ctrl+X"], help: "Cut" },
  paste: { run: pasteFromClipboard },
  undo: { run: sending({ type: "undo" }), keys: ["Ctrl+Z"], help: "Undo" },
  redo: { run: sending({ type: "redo" }), keys: ["Ctrl+Shift+Z", "Ctrl+Y"], help: "Redo" },

  glider: { run: launchGlider },
  patterns: { run: openPatterns },
  soup: { run: () => openDialog("soup") },
  setup: { run: openSetup },
  open: { run: () => byId("file").click(), keys: ["Ctrl+O"], help: "Open a file" },
  download: { run: openDownload, keys: ["Ctrl+S"], help: "Download" },
  census: { run: openCensus },
  theme: { run: switchTheme },
  help: { run: () => openDialog("help"), keys: ["?"] },
};
