// What the dialogs share: closing, and forms that show why they failed.

import { find, iconButton } from "./dom.js";
import { reasonOf } from "./notices.js";

/** @type {(id: string) => HTMLDialogElement} */
export function dialogOf(id) {
  return find(`#${id}`, HTMLDialogElement);
}

/** @type {(id: string) => void} */
export function openDialog(id) {
  dialogOf(id).querySelector(".problem")?.replaceChildren();
  dialogOf(id).showModal();
}

/** @type {(id: string, name: string) => HTMLInputElement} */
export function inputOf(id, name) {
  return find(`#${id} input[name=${name}]`, HTMLInputElement);
}

/**
 * Has a dialog's form do some work, which closing the dialog gives up.
 * @type {(id: string, work: (signal: AbortSignal) => Promise<unknown>) => void}
 */
export function onSubmit(id, work) {
  const dialog = dialogOf(id);
  const problem = find(`#${id} .problem`, HTMLElement);
  const button = find(`#${id} .primary`, HTMLButtonElement);
  const label = button.textContent;
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    const abort = new AbortController();
    dialog.onclose = () => abort.abort();
    button.ariaDisabled = "true";
    button.textContent = "Working…";
    try {
      await work(abort.signal);
      dialog.close();
    } catch (error) {
      problem.textContent = reasonOf(error);
    }
    button.ariaDisabled = null;
    button.textContent = label;
  };
}

export function prepareDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    const close = iconButton("close", "Close", "close");
    close.onclick = () => dialog.close();
    dialog.prepend(close);
    dialog.setAttribute("closedby", "any");
  }
}
