// Finding and making elements. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @type {(id: string) => HTMLElement} */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @type {(icon: string, label: string, className: string) => HTMLButtonElement} */
export function iconButton(icon, label, className) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg
    .appendChild(document.createElementNS(namespace, "use"))
    .setAttribute("href", `icons.svg#${icon}`);
  const button = make("button", className, svg);
  button.ariaLabel = label;
  button.title = label;
  return button;
}

/**
 * Leaves the page alone if it says so already, which saves laying it out.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(element: Element, name: string, value: string | boolean) => void} */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** @type {(canvas: HTMLCanvasElement, alpha?: boolean) => CanvasRenderingContext2D} */
export function contextOf(canvas, alpha = true) {
  const context = canvas.getContext("2d", { alpha });
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** @type {(canvas: HTMLCanvasElement, width: number, height: number) => void} */
export function resize(canvas, width, height) {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}
