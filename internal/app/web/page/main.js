// The page of life-torus serve. The server has the board, and the page only a camera on it.
//
//   pointer, keys -> actions -> link --commands--> server
//          |                     |  <---frames---
//          v                     v
//        scene (the last frame, the camera, the selection...) -> painter, panels, chart
//
// view and follow move the camera. stroke, palette, selection, held and cursor edit.
// ahead has what is shown before the server has answered.
// patterns, setup, open, download and census are the dialogs.

/** @import {About, Frame} from "./protocol.js" */
/** @import {State} from "./link.js" */
import { paintChart } from "./chart.js";
import { guardDoubleClicks } from "./clicks.js";
import { speakCursor } from "./cursor.js";
import { prepareDialogs } from "./dialog.js";
import { byId } from "./dom.js";
import { prepareDownload } from "./download.js";
import { keepUp } from "./follow.js";
import { listenToKeys } from "./keys.js";
import { askForFrame, connect } from "./link.js";
import { attempt, clearNotices, warn } from "./notices.js";
import { prepareOpen } from "./open.js";
import { paintBoard } from "./painter.js";
import { showPalette } from "./palette.js";
import { preparePanels, showAbout, showConnection, showPanels } from "./panels.js";
import { listenToPointer, showPointer } from "./pointer.js";
import { rectOf } from "./rect.js";
import { camera, onRedraw, redraw, scene } from "./scene.js";
import { showSelectionBar, updateSelection } from "./selection.js";
import { prepareSetup } from "./setup.js";
import { dropShownMarks } from "./stroke.js";
import { startTheme, useColoursOf } from "./theme.js";
import { advanceGlide, aim, aimAgain, arrive, remember } from "./view.js";

/** Two keep the link busy while the request for one is on its way. */
const FRAMES_IN_FLIGHT = 2;

/** Frames are asked for again only once they are painted, so a hidden tab costs nothing. */
let framesToAskFor = 0;

/** @type {(about: About) => void} */
function learn(about) {
  const opened = about.opened !== scene.about?.opened;
  scene.about = about;
  camera.setBoard(rectOf(about.extent), about.wrapsX, about.wrapsY);
  showAbout(about);
  useColoursOf(about);
  showPalette();
  if (!opened) return;
  Object.assign(scene, { following: null, dragged: null, cursor: null });
  const board = byId("board");
  board.ariaBusy = "true"; // until the camera has found the pattern
  void attempt(() => arrive(about)).then(() => (board.ariaBusy = null));
}

/** @type {(frame: Frame) => void} */
function receive(frame) {
  const { about, chart, failure } = frame.status;
  if (about) learn(about);
  if (chart) scene.chart = chart;
  if (failure && failure !== scene.frame?.status.failure) warn(failure);
  scene.frame = frame;
  framesToAskFor++;
  redraw();
}

/** @type {(state: State) => void} */
function changeState(state) {
  showConnection(state);
  if (state === "stopped") clearNotices(); // such as that of a question which it cut short
  if (state !== "open") return;
  framesToAskFor = FRAMES_IN_FLIGHT;
  aimAgain();
  redraw();
}

function measureWindow() {
  camera.x.pixels = innerWidth;
  camera.y.pixels = innerHeight;
  redraw();
}

onRedraw((time) => {
  for (; framesToAskFor > 0; framesToAskFor--) askForFrame();
  keepUp();
  advanceGlide(time);
  aim();
  dropShownMarks();
  updateSelection();
  paintBoard();
  paintChart();
  showPanels();
  showPalette();
  showSelectionBar();
  showPointer();
  speakCursor();
});

startTheme();
prepareDialogs();
preparePanels();
prepareSetup();
prepareOpen();
prepareDownload();
guardDoubleClicks();
listenToKeys();
listenToPointer();
measureWindow();
addEventListener("resize", measureWindow);
addEventListener("pagehide", remember);
byId("board").focus();
connect(receive, changeState);
