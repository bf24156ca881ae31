// The selection, and the bar that says what it is. The server has it, so that it moves in step
// with the cells and Undo restores it. The page only shows a new box without waiting.

/** @import {Command, Rect, Turn} from "./protocol.js" */
import { isAhead, sendAhead } from "./ahead.js";
import { byId, make, setText } from "./dom.js";
import { ask, send } from "./link.js";
import { tell } from "./notices.js";
import { encode } from "./protocol.js";
import { heightOf, isEmpty, rectOf, widthOf } from "./rect.js";
import { camera, redraw, scene } from "./scene.js";
import { count, counted, described, details } from "./words.js";

const SETTLE_MS = 150; // without a change, before the server is asked what is selected

/** @type {Turn} */
export const UNTURNED = { mirror: false, quarters: 0 };

/** The revision from which frames have the box that the page shows. */
let expected = { revision: 0 };

/** Shows the last frame's selection, unless the page's own is newer. */
export function updateSelection() {
  const status = scene.frame?.status;
  if (!status || isAhead(expected)) return;
  const box = rectOf(status.selection);
  scene.selection = isEmpty(box) ? null : box;
}

/** @type {(box: Rect | null, command: Command) => Promise<void>} */
function showAndSend(box, command) {
  expected = { revision: 0 };
  scene.selection = box;
  return sendAhead(command, expected);
}

/** @type {(r: Rect | null) => void} */
export function select(r) {
  const box = r && camera.settled(r);
  if (encode([box]) !== encode([scene.selection])) {
    void showAndSend(box, { type: "select", rect: box });
  }
}

/** Puts the selection down, even one that no frame has shown yet. */
export function deselect() {
  void showAndSend(null, { type: "select", rect: null });
}

export async function selectAll() {
  scene.tool = "select";
  await send({ type: "selectAll" });
}

/** @type {(from: Rect, to: Rect) => Promise<void>} */
export function dropSelection(from, to) {
  const by = { x: to.minX - from.minX, y: to.minY - from.minY };
  return showAndSend(to, { type: "move", turn: UNTURNED, by });
}

/** @type {Promise<string> | null} Text that is on its way to the clipboard. */
let copying = null;

export const textBeingCopied = () => copying;

/** @type {(type: "copy" | "cut") => Promise<void>} */
export async function copySelection(type) {
  const text = send({ type }).then(({ text }) => {
    if (!text) throw new Error("the connection dropped, so nothing has been copied");
    return text;
  });
  copying = text;
  // Browsers allow a write only straight after a key or click, so it is begun with a promise.
  const blob = text.then((rle) => new Blob([rle], { type: "text/plain" }));
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [, , writing] = await Promise.allSettled([text, blob, written]);
  if (copying === text) copying = null;
  await text;
  if (writing.status === "rejected") {
    const remedy = type === "cut" ? "; Undo brings the cells back" : "";
    throw new Error(`the browser does not let the page use the clipboard${remedy}`);
  }
  tell(type === "cut" ? "Cut as RLE." : "Copied as RLE.");
}

const bar = byId("selection");
const identity = byId("identity");
const facts = byId("facts");
const finding = { of: "", text: "", abort: new AbortController() };

/** What the selected cells are, or "" while that changes or until the server has said. */
function findingText() {
  const status = scene.frame?.status;
  const still = status?.mode === "paused" && !isAhead(expected);
  const subject = still ? encode([status.revision, status.generation]) : "";
  if (subject === finding.of) return finding.text;
  finding.abort.abort();
  Object.assign(finding, { of: subject, text: "", abort: new AbortController() });
  showDetails([]);
  const { signal } = finding.abort;
  if (still) setTimeout(() => identify(signal), SETTLE_MS);
  return "";
}

/** @type {(signal: AbortSignal) => Promise<void>} */
async function identify(signal) {
  const answer = await ask("identify", {}, signal).catch(() => null);
  if (!answer || signal.aborted) return;
  const summary = [
    counted(answer.population, "cell"),
    answer.identity && described(answer.identity),
    answer.unsupported && "not identified under this rule",
  ];
  finding.text = summary.filter(Boolean).join(" · ");
  showDetails(answer.identity ? details(answer.identity) : []);
  redraw();
}

/** @type {(rows: [string, string][]) => void} */
function showDetails(rows) {
  byId("facts-list").replaceChildren(
    ...rows.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]),
  );
}

export function showSelectionBar() {
  const { held, selection } = scene;
  if (bar.hidden !== !(held ?? selection)) bar.hidden = !bar.hidden;
  for (const button of bar.querySelectorAll("button")) {
    button.toggleAttribute("hidden", button.dataset.with === (held ? "selection" : "held"));
  }
  const noFacts = Boolean(held) || !selection || !findingText() || !facts.querySelector("dt");
  if (facts.hidden !== noFacts) facts.hidden = noFacts;
  if (held) {
    const { width, height } = held.preview;
    setText(identity, `${count(width)} × ${count(height)} · move it, then place it`);
  } else if (selection) {
    const size = `${count(widthOf(selection))} × ${count(heightOf(selection))}`;
    setText(identity, [size, findingText()].filter(Boolean).join(" · "));
  }
}
