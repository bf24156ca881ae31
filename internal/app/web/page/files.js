// Opening a file, and downloading one.

/** @import {Download} from "./protocol.js" */
import { catalog } from "./catalog.js";
import { inputOf, onSubmit, openDialog } from "./dialog.js";
import { byId, find, make } from "./dom.js";
import { post } from "./link.js";
import { attempt, clearNotices, tell } from "./notices.js";
import { encode } from "./protocol.js";
import { scene } from "./scene.js";
import { capitalised } from "./words.js";

const DOWNLOAD_MS = 60_000; // for the browser to take a file, before it is let go

const picker = find("#file", HTMLInputElement);
const format = find("#download select", HTMLSelectElement);

/** @type {(file: File) => Promise<void>} */
async function upload(file) {
  if (file.size > catalog.maxUpload) {
    throw new Error(
      `the page takes files of up to ${catalog.maxUpload >> 30} GiB; name ${file.name} on the command line`,
    );
  }
  tell(`Opening ${file.name}…`);
  const response = await post(`open?name=${encodeURIComponent(file.name)}`, file);
  /** @type {string[]} */
  const notes = await response.json();
  if (notes.length > 0) tell(notes.join("\n"));
  else clearNotices();
}

/** @type {(signal: AbortSignal) => Promise<void>} */
async function download(signal) {
  /** @type {(name: string) => HTMLInputElement} */
  const input = (name) => inputOf("download", name);
  /** @type {Download} */
  const request = {
    format: format.value,
    rect: input("part").checked ? scene.selection : null,
    frames: input("frames").value,
    every: input("every").value,
    grid: input("grid").checked,
    label: input("label").checked,
    light: input("light").checked,
  };
  const response = await post("download", encode(request), signal);
  const file = await response.blob().catch(() => {
    throw new Error("the file was cut short, so it has not been saved");
  });
  const stem = (scene.about?.name ?? "")
    .replace(/\.\w+(\.gz)?$/, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-");
  const extension = catalog.formats.find(({ name }) => name === format.value)?.extension;
  const link = make("a", "");
  link.download = `${stem.slice(0, 60).toLowerCase() || "board"}${extension}`;
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
  const notes = decodeURIComponent(response.headers.get("Notes") ?? "");
  if (notes) tell(`${capitalised(notes)}.`);
}

function showOptions() {
  byId("for-gif").hidden = format.value !== "gif";
  byId("for-picture").hidden = format.value !== "gif" && format.value !== "png";
  byId("for-selection").hidden = !scene.selection;
}

export function openDownload() {
  showOptions();
  openDialog("download");
}

function acceptDrops() {
  const sign = byId("drop");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    sign.hidden = false;
  });
  addEventListener("dragleave", () => {
    sign.hidden = true;
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    sign.hidden = true;
    if (!file) return;
    event.preventDefault();
    void attempt(() => upload(file));
  });
}

export function prepareFiles() {
  format.append(
    ...catalog.formats.map(({ name, extension }) => new Option(`${name} (${extension})`, name)),
  );
  format.value = "rle";
  format.onchange = showOptions;
  onSubmit("download", download);
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (file) await attempt(() => upload(file));
    picker.value = ""; // so that the same file can be picked again
  };
  acceptDrops();
}
