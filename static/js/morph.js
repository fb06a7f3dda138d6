/**
 * Makes one element look like another. It changes only what differs, so that the focus, the
 * keyboard, open folds and whatever is being typed all survive an update.
 */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

const FIELDS = "input, select, textarea";

/** Fields that hold something the server has not accepted. @type {WeakSet<Element>} */
const edited = new WeakSet();

document.addEventListener("input", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const group = field.type === "radio" && field.form ? field.form.elements : [field];
  for (const member of group) edited.add(member);
});

/** @param {Element | null} form Its values are on their way, so the answer may replace them. */
export function submitted(form) {
  for (const field of form ? form.querySelectorAll(FIELDS) : []) edited.delete(field);
}

/** @type {WeakMap<Element, () => boolean>} */
const holds = new WeakMap();

/**
 * A form or button whose entry has not arrived stays as it was left, so that the next tap builds on it.
 * @param {Element | null} element
 * @param {() => boolean} waiting
 */
export function holdWhile(element, waiting) {
  if (element) holds.set(element, waiting);
}

/** @param {Element | null} element */
function isHeld(element) {
  const waiting = element && holds.get(element);
  return waiting ? waiting() : false;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {boolean} [background] Nobody here asked for the update, so refusals stay readable.
 */
export function morph(old, fresh, background = false) {
  if (old.hasAttribute("data-scripted")) return; // Keep a value that the server has not accepted yet.
  const keepValue = edited.has(old) || (old.matches(FIELDS) && isHeld(old.closest("form")));
  const sameMove = old.getAttribute("hx-vals") === fresh.getAttribute("hx-vals");
  if (!sameMove) holds.delete(old);
  else if (old.hasAttribute("aria-busy") && isHeld(old)) fresh.setAttribute("aria-busy", "true");
  const { value, checked } = /** @type {HTMLInputElement} */ (keepValue ? old : fresh);
  copyAttributes(old, fresh);
  morphChildren(old, fresh, background);
  if (!old.matches(FIELDS)) return;
  const field = /** @type {HTMLInputElement} */ (old);
  if (field.value !== value) field.value = value;
  if (checked !== undefined) field.checked = checked;
  if (fresh.hasAttribute("aria-invalid")) edited.add(old);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  // A fold stays as its reader left it, until the server gives it another `data-state`.
  const sameState = old.getAttribute("data-state") === fresh.getAttribute("data-state");
  const kept = old.matches("details") && sameState ? "open" : "";
  for (const name of old.getAttributeNames()) {
    if (name !== kept && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== kept && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element ? `${node.tagName}#${node.getAttribute("id") || ""}` : node.nodeName;

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {boolean} background
 */
function morphChildren(old, fresh, background) {
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const position = spare.findIndex((candidate) => identity(candidate) === identity(child));
    return { child, match: position < 0 ? null : spare.splice(position, 1)[0] };
  });
  for (const node of spare) {
    if (!(background && node instanceof Element && node.matches(".refusal"))) node.remove();
  }
  // Moving an element drops its focus, so text nodes are moved and elements stay in place.
  let cursor = old.firstElementChild;
  for (const { child, match } of pairs) {
    while (cursor && spare.includes(cursor)) cursor = cursor.nextElementSibling;
    const node = match || child;
    if (cursor && node === cursor) cursor = cursor.nextElementSibling;
    else if (node instanceof Element) old.insertBefore(node, cursor);
    if (match instanceof Element) morph(match, /** @type {Element} */ (child), background);
  }
  /** @type {Node | null} */
  let previous = null;
  for (const { child, match } of pairs) {
    const node = match || child;
    if (!(node instanceof Element)) {
      if (node.nodeValue !== child.nodeValue) node.nodeValue = child.nodeValue;
      /** @type {Node | null} */
      const place = previous ? previous.nextSibling : old.firstChild;
      if (place !== node) old.insertBefore(node, place);
    }
    previous = node;
  }
}
