// The dialogs that make a soup, and that change the rule or the board.

import { catalog } from "./catalog.js";
import { dialogOf, inputOf, onSubmit, openDialog } from "./dialog.js";
import { byId, find } from "./dom.js";
import { send } from "./link.js";
import { attempt } from "./notices.js";
import { camera, scene } from "./scene.js";

/** @type {Record<string, string>} A size that suits each kind of board, where 100x100 does not. */
const SIZES = {
  infinite: "",
  "shifted-torus": "100x100,shift=1",
  tube: "infx100",
  strip: "infx100",
};

const rule = inputOf("setup", "rule");
const kind = find("#setup select", HTMLSelectElement);
const size = inputOf("setup", "size");

function offerSize() {
  const [presentKind, presentSize] = (scene.about?.board ?? "").split(":");
  const plainSize = camera.bounded ? `${camera.x.max}x${camera.y.max}` : "100x100";
  size.value = kind.value === presentKind ? (presentSize ?? "") : (SIZES[kind.value] ?? plainSize);
  size.disabled = kind.value === "infinite";
}

export function openSetup() {
  const { about } = scene;
  if (!about) return;
  byId("comments").textContent = [about.name, about.author, ...about.comments]
    .filter(Boolean)
    .join("\n");
  rule.value = about.rule;
  kind.value = about.board.split(":")[0];
  offerSize();
  openDialog("setup");
}

export function prepareSetup() {
  byId("rules").append(...catalog.rules.map((name) => new Option(name)));
  kind.onchange = offerSize;
  onSubmit("setup", () => {
    const board = size.value ? `${kind.value}:${size.value}` : kind.value;
    return send({ type: "configure", rule: rule.value, board });
  });
  byId("wipe").onclick = () => {
    dialogOf("setup").close();
    void attempt(() => send({ type: "empty" }));
  };
  onSubmit("soup", () =>
    send({
      type: "soup",
      size: inputOf("soup", "size").value,
      density: inputOf("soup", "density").value,
      seed: inputOf("soup", "seed").value,
      rule: scene.about?.rule ?? "Life",
    }),
  );
}
