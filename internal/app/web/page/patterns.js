// The gallery of classic patterns.

/** @import {Classic} from "./protocol.js" */
import { catalog } from "./catalog.js";
import { dialogOf, openDialog } from "./dialog.js";
import { byId, find, iconButton, make } from "./dom.js";
import { hold } from "./held.js";
import { thumbnailOf } from "./images.js";
import { send } from "./link.js";
import { attempt } from "./notices.js";
import { capitalised } from "./words.js";

const search = find("#search", HTMLInputElement);

/** @type {(work: () => Promise<unknown>) => () => void} */
const closing = (work) => () => {
  dialogOf("patterns").close();
  byId("board").focus();
  void attempt(work);
};

/** @type {(classic: Classic) => HTMLElement} */
function entryOf({ name, title, description, discoverer, year, picture }) {
  const credit = [discoverer, year].filter(Boolean).join(", ");
  const caption = make(
    "span",
    "caption",
    make("strong", "", title),
    make("span", "quiet", capitalised(description)),
    make("span", "quiet", credit),
  );
  const open = make("button", "open", thumbnailOf(picture), caption);
  open.onclick = closing(() => send({ type: "classic", name }));
  const add = iconButton("plus", `Add ${title} to this board`, "add");
  add.onclick = closing(() => hold({ name }));
  return make("li", "", open, add);
}

function list() {
  const wanted = search.value.trim().toLowerCase();
  const entries = catalog.classics
    .filter((c) =>
      [c.name, c.title, c.description, c.discoverer].join(" ").toLowerCase().includes(wanted),
    )
    .map(entryOf);
  if (entries.length === 0) entries.push(make("li", "quiet", "No pattern matches."));
  byId("classics").replaceChildren(...entries);
}

export function openPatterns() {
  search.value = "";
  search.oninput = list;
  list();
  openDialog("patterns");
}
