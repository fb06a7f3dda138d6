/** Tells a screen reader what has changed: the round, the turn, what was revealed, the totals. */

const LINES_KEPT = 4;
const log = /** @type {HTMLElement} */ (document.getElementById("announcements"));

/** @param {string} text */
export function announce(text) {
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.childElementCount > LINES_KEPT) log.children[0].remove();
}

/** @param {Element} element */
function spoken(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const part of copy.querySelectorAll("[aria-hidden], details, button, small")) part.remove();
  for (const part of copy.querySelectorAll("*")) part.after(part.matches("li") ? ". " : " ");
  return (copy.textContent || "").replace(/\s+/g, " ").replace(/ \./g, ".").trim();
}

const onShow = () => [...document.querySelectorAll("[data-announce], .spotlight")].map(spoken);
let before = onShow();

document.addEventListener("sheet:shown", () => {
  const now = onShow();
  const news = now.filter((text) => !before.includes(text));
  if (news.length) announce(news.join(" – "));
  before = now;
});
