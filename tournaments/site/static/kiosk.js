// The kiosk keeps its list of boards fresh, and goes back to it when a player has walked away.
"use strict";

(() => {
  const REFRESH = 10_000;
  const back = document.querySelector("[data-return-after]");
  const boards = document.querySelector("[data-kiosk]");
  let timer;

  async function refreshBoards() {
    const response = await fetch(boards.dataset.kiosk).catch(() => null);
    const text = response?.ok ? await response.text().catch(() => "") : "";
    const fresh = new DOMParser().parseFromString(text, "text/html").getElementById(boards.id);
    if (fresh && fresh.innerHTML !== boards.innerHTML) boards.innerHTML = fresh.innerHTML;
    wait();
  }

  // Every touch starts the wait again, so that nothing changes under a finger.
  function wait() {
    clearTimeout(timer);
    timer = back ? setTimeout(() => location.replace(back.href), back.dataset.returnAfter * 1000) : setTimeout(refreshBoards, REFRESH);
  }

  for (const kind of ["pointerdown", "keydown"]) document.addEventListener(kind, wait);
  wait();
})();
