// The selection: what can be done with it, and the bar that says what it is.

/** @import {Rect, Turn} from "./protocol.js" */
import { byId, setText } from "./dom.js";
import { heldRect } from "./held.js";
import { ask, send } from "./link.js";
import { tell } from "./notices.js";
import { encode } from "./protocol.js";
import { cornerOf, heightOf, isEmpty, pushedInto, rectAt, rectOf, widthOf } from "./rect.js";
import { camera, redraw, scene } from "./scene.js";
import { count, counted, described } from "./words.js";

const SETTLE_MS = 150; // without a change, before the server is asked what is selected

/** @type {(r: Rect | null) => void} */
export function select(r) {
  scene.selection = r;
  redraw();
}

export function selected() {
  if (!scene.selection) throw new Error("select some cells first");
  return scene.selection;
}

export async function selectAll() {
  const live = rectOf(await ask("bounds", {}));
  if (isEmpty(live)) throw new Error("there are no live cells to select");
  scene.tool = "select";
  select(live);
}

/**
 * Moves the selected cells into another rectangle, and selects that.
 * @type {(to: Rect, turn: Turn) => Promise<void>}
 */
export async function moveSelection(to, turn) {
  const from = selected();
  const onBoard = pushedInto(to, camera.extent);
  select(onBoard);
  try {
    await send({ type: "move", rect: from, turn, at: cornerOf(onBoard) });
  } catch (error) {
    select(from);
    throw error;
  }
}

/**
 * Turns the selected cells about their middle.
 * @type {(turn: Turn) => Promise<void>}
 */
export function turnSelection(turn) {
  const r = selected();
  if (turn.quarters % 2 === 0) return moveSelection(r, turn);
  const inset = (widthOf(r) - heightOf(r)) / 2n; // it rounds to 0, so four turns come back
  return moveSelection(
    rectAt({ x: r.minX + inset, y: r.minY - inset }, heightOf(r), widthOf(r)),
    turn,
  );
}

export async function copySelection() {
  const text = ask("copy", { rect: selected() });
  // Browsers allow a write only straight after a key or click, so it is begun with a promise.
  const blob = text.then((rle) => new Blob([rle], { type: "text/plain" }));
  await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
  tell("Copied as RLE.");
}

export async function cutSelection() {
  const rect = selected();
  await copySelection();
  await send({ type: "clear", rect });
}

const bar = byId("selection");
const identity = byId("identity");
const finding = { of: "", text: "", abort: new AbortController() };

/**
 * What the selected cells are, or "" until the server has said.
 * @type {(rect: Rect) => string}
 */
function findingFor(rect) {
  const status = scene.frame?.status;
  // A moving board is only asked about once.
  const subject = encode([rect, status?.revision, status?.mode === "paused" && status.generation]);
  if (subject === finding.of) return finding.text;
  finding.abort.abort();
  Object.assign(finding, { of: subject, text: "", abort: new AbortController() });
  const { signal } = finding.abort;
  setTimeout(async () => {
    const answer = await ask("identify", { rect }, signal).catch(() => null);
    if (!answer || signal.aborted) return;
    const facts = [
      counted(answer.population, "cell"),
      answer.identity && described(answer.identity),
    ];
    finding.text = facts.filter(Boolean).join(" · ");
    redraw();
  }, SETTLE_MS);
  return "";
}

export function showSelectionBar() {
  const { held, selection } = scene;
  const r = held ? heldRect(held) : selection;
  if (bar.hidden !== !r) bar.hidden = !r;
  if (!r) return;
  for (const button of bar.querySelectorAll("button")) {
    button.hidden = button.dataset.with === (held ? "selection" : "held");
  }
  const size = `${count(widthOf(r))} × ${count(heightOf(r))}`;
  const facts = [size, held ? "move it, then place it" : findingFor(r)];
  setText(identity, facts.filter(Boolean).join(" · "));
}
