// Where on the board the window is. The cell in the middle is a bigint and only the part of a
// cell is a float, so it is as exact at 2^62 as at the origin.

/** @import {Cell, Rect} from "./protocol.js" */
import { clamp, heightOf, LIMIT, modulo, nearestIn, between, widthOf } from "./rect.js";

/** @typedef {[x: number, y: number]} Margins In pixels, on each side. */

const CLOSEST = 64; // pixels to a cell
const CLOSEST_FIT = 24;
const FARTHEST = 2 ** -55;
const SMALLEST_BOARD = 96; // pixels
const MAX_REPEATS = 8; // of a torus, on each side

/** One direction of the camera. */
export class Axis {
  cell = 0n;
  fraction = 0;
  pixels = 1;
  min = 1n - LIMIT;
  max = LIMIT;
  wraps = false;

  get endless() {
    return this.min < 0n;
  }

  /** @type {(cells: number, whole?: bigint) => void} */
  move(cells, whole = 0n) {
    const to = this.fraction + cells;
    const cell = this.cell + whole + BigInt(Math.floor(to));
    this.cell = this.wraps ? this.wrapped(cell) : clamp(cell, this.min, this.max - 1n);
    if (this.wraps || this.cell === cell) this.fraction = to - Math.floor(to);
  }

  /** @type {(cell: bigint) => bigint} */
  wrapped(cell) {
    return this.wraps ? modulo(cell, this.max) : cell;
  }

  /** @type {(cell: bigint, scale: number) => number} */
  pixelOf(cell, scale) {
    return (Number(cell - this.cell) - this.fraction) * scale + this.pixels / 2;
  }

  /** @type {(pixel: number, scale: number) => bigint} */
  cellAt(pixel, scale) {
    return this.cell + BigInt(Math.floor((pixel - this.pixels / 2) / scale + this.fraction));
  }

  /** @type {(min: bigint, max: bigint) => void} */
  centre(min, max) {
    this.cell = (min + max) >> 1n;
    this.fraction = Number((min + max) & 1n) / 2;
  }

  /**
   * How far from the board itself each of its repeats in the window lies.
   * @type {(scale: number) => bigint[]}
   */
  repeats(scale) {
    if (!this.wraps) return [0n];
    const offsets = [];
    for (let lap = -MAX_REPEATS; lap <= MAX_REPEATS; lap++) {
      const offset = BigInt(lap) * this.max;
      const inSight =
        this.pixelOf(offset, scale) < this.pixels && this.pixelOf(offset + this.max, scale) > 0;
      if (inSight) offsets.push(offset);
    }
    return offsets;
  }
}

export class Camera {
  x = new Axis();
  y = new Axis();
  /** CSS pixels to a cell. */
  scale = 16;

  /** @type {(extent: Rect, wrapsX: boolean, wrapsY: boolean) => void} */
  setBoard(extent, wrapsX, wrapsY) {
    Object.assign(this.x, { min: extent.minX, max: extent.maxX, wraps: wrapsX });
    Object.assign(this.y, { min: extent.minY, max: extent.maxY, wraps: wrapsY });
  }

  /** @returns {Rect} */
  get extent() {
    return { minX: this.x.min, minY: this.y.min, maxX: this.x.max, maxY: this.y.max };
  }

  get bounded() {
    return !this.x.endless && !this.y.endless;
  }

  /** @returns {Cell} */
  get centre() {
    return { x: this.x.cell, y: this.y.cell };
  }

  /**
   * The part of the board that is in the window, without its repeats.
   * @returns {Rect}
   */
  get sight() {
    const corners = [this.cellAt(0, 0), this.cellAt(this.x.pixels, this.y.pixels)];
    return between(nearestIn(this.extent, corners[0]), nearestIn(this.extent, corners[1]));
  }

  /**
   * The cell under a pixel, which may be beyond the board.
   * @type {(x: number, y: number) => Cell}
   */
  cellAt(x, y) {
    return { x: this.x.cellAt(x, this.scale), y: this.y.cellAt(y, this.scale) };
  }

  /** @type {(cell: Cell) => Cell} */
  wrapped({ x, y }) {
    return { x: this.x.wrapped(x), y: this.y.wrapped(y) };
  }

  /** @type {(r: Rect) => {left: number, top: number, right: number, bottom: number}} */
  boxOf(r) {
    const { x, y, scale } = this;
    return {
      left: x.pixelOf(r.minX, scale),
      top: y.pixelOf(r.minY, scale),
      right: x.pixelOf(r.maxX, scale),
      bottom: y.pixelOf(r.maxY, scale),
    };
  }

  /**
   * Moves by so many pixels.
   * @type {(dx: number, dy: number) => void}
   */
  pan(dx, dy) {
    this.x.move(dx / this.scale);
    this.y.move(dy / this.scale);
  }

  /**
   * Zooms, and keeps what is under a pixel there.
   * @type {(factor: number, x: number, y: number) => void}
   */
  zoom(factor, x, y) {
    const longest = Math.max(Number(widthOf(this.extent)), Number(heightOf(this.extent)));
    const farthest = Math.max(SMALLEST_BOARD / longest, FARTHEST);
    const scale = Math.min(Math.max(this.scale * factor, Math.min(farthest, this.scale)), CLOSEST);
    const drift = 1 - this.scale / scale;
    this.pan((x - this.x.pixels / 2) * drift, (y - this.y.pixels / 2) * drift);
    this.scale = scale;
  }

  /**
   * Shows all of r, within whichever margins leave it largest.
   * @type {(r: Rect, margins: Margins[]) => void}
   */
  fit(r, margins) {
    /** @type {(axis: Axis, margin: number, cells: bigint) => number} */
    const room = ({ pixels }, margin, cells) =>
      Math.max(pixels - 2 * margin, pixels / 4) / Number(cells);
    const scales = margins.map(([x, y]) =>
      Math.min(room(this.x, x, widthOf(r)), room(this.y, y, heightOf(r)), CLOSEST_FIT),
    );
    const scale = Math.max(...scales, FARTHEST);
    this.scale = scale >= 1 ? Math.floor(scale) : scale; // so that cells are all one size
    this.x.centre(r.minX, r.maxX);
    this.y.centre(r.minY, r.maxY);
  }
}
