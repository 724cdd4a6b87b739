// Changing pairings by hand: offers the changes that fit the ticked players. The form also works without it.
"use strict";

(() => {
  const form = document.getElementById("seating");
  const tools = document.getElementById("tools");
  if (!tools) return;
  const place = `arpad-scroll:${location.pathname}`;

  function offer() {
    const ticked = [...form.querySelectorAll("[name=player]:checked")];
    const [one, other] = ticked;
    const game = Boolean(one?.dataset.board) && ticked.every((box) => box.dataset.board === one.dataset.board);
    const fits = {
      one: ticked.length === 1,
      game,
      apart: ticked.length === 2 && !game,
      placed: ticked.some((box) => box.closest("table")),
    };
    if (!other) form.elements.first.value = one?.value ?? "";
    tools.hidden = !one;
    for (const tool of tools.querySelectorAll("[data-for]")) tool.hidden = !fits[tool.dataset.for];
  }

  form.addEventListener("change", offer);
  form.addEventListener("reset", () => setTimeout(offer));
  form.addEventListener("submit", () => sessionStorage.setItem(place, scrollY));
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Enter" && target.matches("#seating input")) {
      // Left to the browser, Enter would press the form's first button, whatever that is.
      event.preventDefault();
      if (target.type === "number") target.nextElementSibling.click();
    } else if (!event.ctrlKey && !event.metaKey && !event.altKey && target.matches("body, [type=checkbox]")) {
      const shown = tools.hidden ? [] : [...tools.querySelectorAll("[aria-keyshortcuts]:not([hidden])")];
      shown.find((tool) => tool.getAttribute("aria-keyshortcuts") === key.toLowerCase())?.click();
    }
  });

  // After a change, stay at the boards that were being changed, unless there is a refusal to read.
  if (sessionStorage.getItem(place) && !document.querySelector(".notice.error")) scrollTo(0, sessionStorage.getItem(place));
  sessionStorage.removeItem(place);
  addEventListener("pageshow", offer);
  offer();
})();
