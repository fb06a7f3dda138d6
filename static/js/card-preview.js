/** In the admin, the card beside the form follows what is typed. */

document.addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("card_form");
  const card = form?.querySelector(".word-card");
  if (!(form instanceof HTMLFormElement) || !card) return;

  const draw = () => {
    const values = new FormData(form);
    const words = String(values.get("words")).split("\n").filter((line) => line.trim());
    const lines = Array.from({ length: Math.max(7, words.length) }, (_, position) => {
      const line = document.createElement("li");
      line.appendChild(document.createElement("bdi")).textContent = words[position] ?? "";
      return line;
    });
    card.className = `word-card level-${values.get("level")}`;
    card.querySelector(".card-theme")?.replaceChildren(String(values.get("theme")));
    card.querySelector("ol")?.replaceChildren(...lines);
  };
  if (!form.querySelector("textarea")) return;
  form.addEventListener("input", draw);
  draw();
});
