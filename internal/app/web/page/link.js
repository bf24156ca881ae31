// The connection to the server: commands and frames on a socket that mends itself, and
// questions over HTTP. Every address is relative, and so carries the secret.

/** @import {Command, Frame, Outcome, Questions} from "./protocol.js" */
import { decodeFrame, encode } from "./protocol.js";

/** @typedef {"open" | "lost" | "stopped" | "full"} State */

const GOING_AWAY = 1001;
const TRY_AGAIN_LATER = 1013;
const RETRY_MS = 1000;

/** The error of a command that may not have arrived. */
export class Disconnected extends Error {
  message = "the server cannot be reached";
}

/** @type {WebSocket | null} */
let socket = null;
let lastId = 0;
/** @type {Map<number, {resolve: (revision: number) => void, reject: (error: Error) => void}>} */
const awaited = new Map();
/** @type {Promise<unknown>} */
let lastCommand = Promise.resolve();

/** @type {(onFrame: (frame: Frame) => void, onState: (state: State) => void) => void} */
export function connect(onFrame, onState) {
  const attempt = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  attempt.binaryType = "arraybuffer";
  attempt.onopen = () => {
    socket = attempt;
    onState("open");
  };
  attempt.onmessage = ({ data }) => {
    if (typeof data === "string") settle(JSON.parse(data));
    else onFrame(decodeFrame(data));
  };
  attempt.onclose = ({ code }) => {
    socket = null;
    for (const { reject } of awaited.values()) reject(new Disconnected());
    awaited.clear();
    if (code === GOING_AWAY) return onState("stopped");
    if (code === TRY_AGAIN_LATER) return onState("full");
    onState("lost");
    setTimeout(() => connect(onFrame, onState), RETRY_MS);
  };
}

/** @type {(outcome: Outcome) => void} */
function settle({ id, error, revision }) {
  if (error) awaited.get(id)?.reject(new Error(error));
  else awaited.get(id)?.resolve(revision);
  awaited.delete(id);
}

/**
 * Has a command carried out, and returns the revision from which frames show it.
 * @type {(command: Command) => Promise<number>}
 */
export function send(command) {
  /** @type {Promise<number>} */
  const outcome = new Promise((resolve, reject) => {
    if (!socket) throw new Disconnected();
    awaited.set(++lastId, { resolve, reject });
    socket.send(encode({ id: lastId, ...command }));
  });
  lastCommand = outcome.catch(() => {});
  return outcome;
}

/** Lets the server send one more frame. */
export function askForFrame() {
  socket?.send('{"type":"ask"}');
}

/**
 * Posts to the server, once it has had the commands sent so far.
 * @type {(path: string, body: BodyInit, signal?: AbortSignal) => Promise<Response>}
 */
export async function post(path, body, signal) {
  await lastCommand;
  const response = await fetch(path, { method: "POST", body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Disconnected();
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/**
 * @template {keyof Questions} Name
 * @param {Name} name
 * @param {Questions[Name][0]} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Questions[Name][1]>}
 */
export async function ask(name, question, signal) {
  return (await post(name, encode(question), signal)).json();
}
