// Numbers and findings, spelled for people.

/** @import {Identity} from "./protocol.js" */

const full = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * A count in full, unless it is larger than any generation.
 * @type {(n: string | number | bigint) => string}
 */
export function count(n) {
  return BigInt(n) < 2n ** 63n ? full.format(BigInt(n)) : Number(n).toExponential(4);
}

/** @type {(n: string | number | bigint, noun: string) => string} */
export function counted(n, noun) {
  return `${count(n)} ${noun}${BigInt(n) === 1n ? "" : "s"}`;
}

/** @type {(n: number) => string} */
export function roughly(n) {
  return n < 1e15 ? compact.format(n) : n.toExponential(1);
}

/** @type {(text: string) => string} */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * What a pattern is, or "" if that is not known.
 * @type {(identity: Identity) => string}
 */
export function described({ kind, becomes, generation, period, speed, direction, name }) {
  if (kind === "unknown" || kind === "empty") return "";
  if (becomes === "empty") return `dies out at generation ${count(generation)}`;
  let text = becomes ?? kind;
  if (speed) text = `${speed} ${direction} ${text}`;
  if (period && period > 1) text += ` of period ${count(period)}`;
  if (name) text = `${name}, ${text}`;
  return becomes ? `by generation ${count(generation)}: ${text}` : text;
}
