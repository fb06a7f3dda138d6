/** Notices come unasked, and must not move what somebody is about to tap. */

import { toast } from "./toast.js";

const entryTop = () => document.querySelector(".entry")?.getBoundingClientRect().top ?? 0;
const notices = () => document.getElementById("notices");

let top = entryTop();
let height = notices()?.offsetHeight;
/** @type {(string | null)[]} */
let told = [];

function update() {
  const box = notices();
  const totals = document.getElementById("totals")?.offsetHeight ?? 0;
  document.documentElement.style.setProperty("--totals-height", `${totals}px`);
  // A sticky question has changed its height, so scroll to keep the round where it was.
  if (box && box.offsetHeight !== height && getComputedStyle(box).position === "sticky") {
    scrollBy(0, entryTop() - top);
  }
  [top, height] = [entryTop(), box?.offsetHeight];

  // News for the whole table stands below the round, where it would go unseen, so it is also a toast.
  const news = [...document.querySelectorAll("#news p")].map((line) => line.textContent);
  const fresh = news.filter((line) => !told.includes(line));
  if (fresh.length) toast({ text: fresh.join(" ") });
  told = news;
}

addEventListener("scroll", () => (top = entryTop()), { passive: true });
// The outbox clears the toast just after showing a sheet.
document.addEventListener("sheet:shown", () => queueMicrotask(update));
update();
