// Moves the camera, and tells the server where it looks.

/** @import {About, Aim, Rect} from "./protocol.js" */
/** @import {Margins} from "./camera.js" */
import { ask, send } from "./link.js";
import { tell } from "./notices.js";
import { encode } from "./protocol.js";
import { isEmpty, rectOf } from "./rect.js";
import { camera, redraw, scene } from "./scene.js";

const SPARE_PIXELS = 24; // fetched beyond each edge, so that a slow pan meets no blank
const MOST_BLOCKS = 2_400_000;
const GLIDE_MS = 45; // in which a glide covers 63% of what is left
const FRAME_MS = 16;

/**
 * Ways to keep clear of the panels: beside the card, or below it. The widths are those at which
 * style.css stacks the panels.
 * @type {(width: number) => Margins[]}
 */
function marginsFor(width) {
  if (width < 680) return [[12, 150]];
  const dock = width < 1120 ? 130 : 80;
  return [
    [290, dock],
    [32, 200],
  ];
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** What is left of a smooth move: pixels to pan by, and doublings to zoom by about (x,y). */
const glide = { dx: 0, dy: 0, zoom: 0, x: 0, y: 0, time: 0 };

/** @type {(dx: number, dy: number) => void} */
export function glideBy(dx, dy) {
  glide.dx += dx;
  glide.dy += dy;
  redraw();
}

/** @type {(doublings: number, x?: number, y?: number) => void} */
export function glideZoom(doublings, x = camera.x.pixels / 2, y = camera.y.pixels / 2) {
  Object.assign(glide, { zoom: glide.zoom + doublings, x, y });
  redraw();
}

/** @type {(time: number) => void} */
export function advanceGlide(time) {
  if (!glide.dx && !glide.dy && !glide.zoom) return;
  const nearlyThere = Math.hypot(glide.dx, glide.dy) < 1 && Math.abs(glide.zoom) < 0.005;
  const elapsed = glide.time ? time - glide.time : FRAME_MS;
  const part = nearlyThere || stillness.matches ? 1 : 1 - Math.exp(-elapsed / GLIDE_MS);
  camera.pan(glide.dx * part, glide.dy * part);
  camera.zoom(2 ** (glide.zoom * part), glide.x, glide.y);
  glide.dx *= 1 - part;
  glide.dy *= 1 - part;
  glide.zoom *= 1 - part;
  glide.time = part === 1 ? 0 : time;
  redraw();
}

/** @type {(r: Rect) => void} */
function show(r) {
  Object.assign(glide, { dx: 0, dy: 0, zoom: 0, time: 0 });
  scene.ship = null;
  camera.fit(r, marginsFor(camera.x.pixels));
  redraw();
}

export async function fitCells() {
  const live = rectOf(await ask("bounds", {}));
  const origin = {
    minX: 0n,
    minY: 0n,
    maxX: camera.x.endless ? 1n : camera.x.max,
    maxY: camera.y.endless ? 1n : camera.y.max,
  };
  show(isEmpty(live) ? origin : live);
}

export async function fitBoard() {
  if (camera.bounded) show(camera.extent);
  else await fitCells();
}

export async function toggleFollowing() {
  if (scene.ship) {
    scene.ship = null;
    return redraw();
  }
  const ship = await ask("ship", { rect: scene.selection ?? camera.sight, at: camera.centre });
  const [x, y] = [BigInt(ship.centre.x), BigInt(ship.centre.y)];
  camera.x.centre(x, x + 1n);
  camera.y.centre(y, y + 1n);
  scene.ship = {
    generation: BigInt(ship.generation),
    period: BigInt(ship.period),
    dx: BigInt(ship.dx),
    dy: BigInt(ship.dy),
  };
  scene.selection = null;
  tell(`Following the ${ship.name}.`);
  redraw();
}

/** Moves the camera to where its ship is in the last frame. */
export function keepUp() {
  const { ship, frame } = scene;
  if (!ship || !frame) return;
  const generation = BigInt(frame.status.generation);
  const { period } = ship;
  const [dx, dy] = [ship.dx, ship.dy].map((distance) => distance * (generation - ship.generation));
  const aimed = lastAim === encode(wantedAim());
  camera.x.move(Number(dx % period) / Number(period), dx / period);
  camera.y.move(Number(dy % period) / Number(period), dy / period);
  ship.generation = generation;
  if (aimed) lastAim = encode(wantedAim()); // the server moves its window alike
}

/**
 * The finest blocks that the screen can show, and how many cover the window.
 * @returns {Aim}
 */
function wantedAim() {
  const { scale, x, y } = camera;
  for (let shift = Math.max(Math.ceil(-Math.log2(scale * devicePixelRatio)), 0); ; shift++) {
    /** @type {(pixels: number) => number} */
    const blocks = (pixels) => Math.ceil((pixels + 2 * SPARE_PIXELS) / (scale * 2 ** shift)) + 4;
    const [columns, rows] = [blocks(x.pixels), blocks(y.pixels)];
    if (columns * rows <= MOST_BLOCKS) {
      return { centre: camera.centre, columns, rows, shift, ship: scene.ship };
    }
  }
}

let lastAim = "";
let aiming = false;

/** Sends the camera if it has moved. Only one is on its way at a time, so none goes stale. */
export function aim() {
  const wanted = wantedAim();
  const text = encode(wanted);
  if (aiming || text === lastAim) return;
  aiming = true;
  lastAim = text;
  send({ type: "aim", camera: wanted })
    .catch(() => {}) // a new connection aims again
    .finally(() => {
      aiming = false;
      aim();
    });
}

export function aimAgain() {
  lastAim = "";
  aim();
}

/** @type {(about: About) => string} */
const keyOf = (about) => `${location.pathname} ${about.opened}`;

/** Keeps the camera for a reload of this tab. */
export function remember() {
  if (!scene.about) return;
  const { x, y, scale } = camera;
  const place = {
    key: keyOf(scene.about),
    scale,
    x: [x.cell, x.fraction],
    y: [y.cell, y.fraction],
  };
  sessionStorage.setItem("camera", encode(place));
}

/**
 * Points the camera at a pattern that is new to this page.
 * @type {(about: About) => Promise<void>}
 */
export async function arrive(about) {
  const place = JSON.parse(sessionStorage.getItem("camera") ?? "null");
  if (place?.key !== keyOf(about)) return fitBoard();
  camera.scale = place.scale;
  Object.assign(camera.x, { cell: BigInt(place.x[0]), fraction: place.x[1] });
  Object.assign(camera.y, { cell: BigInt(place.y[0]), fraction: place.y[1] });
}
