// Keeps the panels' words and buttons true to the scene.

/** @import {About, Status} from "./protocol.js" */
/** @import {State} from "./link.js" */
import { isRunning } from "./ahead.js";
import { byId, find, setAttribute, setText } from "./dom.js";
import { send } from "./link.js";
import { attempt } from "./notices.js";
import { FULL_SPEED } from "./protocol.js";
import { camera, scene } from "./scene.js";
import { count, roughly } from "./words.js";

/** @type {Record<State, string>} */
const CONNECTION = {
  open: "",
  lost: "The connection is lost, or the server has stopped. Trying again…",
  stopped:
    "The server has stopped. If the board had unsaved edits, its terminal says where they are.",
  full: "Too many tabs show this board. Close one, and reload this.",
};

const TOOLS = ["draw", "erase", "select", "pan"];

const slider = find("#speed", HTMLInputElement);
const goal = find("#goal", HTMLInputElement);
const lastStop = Number(slider.max); // which stands for full speed

/** @type {(action: string) => HTMLElement} */
const buttonOf = (action) => find(`#dock [data-action=${action}]`, HTMLElement);

/** @type {(status: Status) => string} */
function paceOf({ mode, rate, speed, goal, engine }) {
  if (mode === "paused") return `Paused · ${engine}`;
  if (mode === "seeking") return `Going to ${count(goal)} · ${engine}`;
  if (rate > 0) return `${roughly(rate)} gen/s, flat out · ${engine}`;
  return `${speed === FULL_SPEED ? "Full speed" : `${roughly(2 ** speed)} gen/s`} · ${engine}`;
}

function zoomOf() {
  const { scale } = camera;
  if (scale >= 1) return `${Number(scale.toPrecision(2))}:1`;
  return scale > 1e-6
    ? `1:${roughly(Number((1 / scale).toPrecision(2)))}`
    : `1:2^${Math.round(-Math.log2(scale))}`;
}

/** @type {(about: About) => void} */
export function showAbout({ name, rule, board }) {
  setText(byId("name"), name || "Untitled");
  setText(byId("setting"), `${rule} · ${board.replace(":", " ").replace(/(?<=\d|inf)x/, " × ")}`);
  document.title = name ? `${name} · life-torus` : "life-torus";
}

/** @type {(state: State) => void} */
export function showConnection(state) {
  setText(byId("connection"), CONNECTION[state]);
  byId("connection").hidden = state === "open";
  document.body.classList.toggle("offline", state !== "open");
}

let shownSpeed = -1;

/** @type {(speed: number) => void} */
function showSpeed(speed) {
  if (speed === shownSpeed) return;
  shownSpeed = speed;
  const flatOut = speed === FULL_SPEED;
  if (!slider.matches(":active")) {
    slider.valueAsNumber = flatOut ? lastStop : Math.min(speed, lastStop - 1);
  }
  slider.ariaValueText = flatOut ? "full speed" : `${count(2 ** speed)} generations a second`;
  setText(byId("speed-text"), flatOut ? "max" : `${roughly(2 ** speed)}/s`);
}

export function showPanels() {
  const status = scene.frame?.status;
  if (!status) return;
  setText(byId("generation"), count(status.generation));
  setText(byId("population"), (status.staleCount ? "~" : "") + count(status.population));
  setText(byId("pace"), paceOf(status));
  byId("pace").classList.toggle("seeking", status.mode === "seeking");
  setText(byId("zoom"), zoomOf());
  showSpeed(status.speed);
  setAttribute(byId("play"), "aria-label", isRunning() ? "Pause" : "Play");
  setAttribute(buttonOf("undo"), "aria-disabled", !status.canUndo);
  setAttribute(buttonOf("redo"), "aria-disabled", !status.canRedo);
  setAttribute(buttonOf("follow"), "aria-pressed", scene.following !== null);
  for (const tool of TOOLS) setAttribute(buttonOf(tool), "aria-pressed", scene.tool === tool);
  scene.begun ||= status.population !== "0" || status.canUndo || status.canRedo;
  byId("welcome").toggleAttribute("hidden", scene.begun);
}

export function preparePanels() {
  byId("play").title = "Play or pause (Space)";
  slider.oninput = () => {
    const stop = slider.valueAsNumber;
    void attempt(() => send({ type: "speed", speed: stop === lastStop ? FULL_SPEED : stop }));
  };
  byId("seek").onsubmit = (event) => {
    event.preventDefault();
    const text = goal.value;
    byId("board").focus(); // at once, so that the next key is the board's
    if (text.trim()) void attempt(() => send({ type: "seek", text }));
  };
  goal.onblur = () => (goal.value = "");
}
