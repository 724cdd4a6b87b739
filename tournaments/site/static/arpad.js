// What every page shares. All of it is an extra: the public pages read well without it.
"use strict";

// <input type="search" data-filter="#list tbody tr"> hides the rows that lack one of the typed words.
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function filterRows(input) {
  const words = fold(input.value).split(/[\s,]+/).filter(Boolean);
  for (const row of document.querySelectorAll(input.dataset.filter)) {
    const text = words.length ? fold(`${row.textContent} ${row.dataset.words ?? ""}`) : "";
    row.hidden = !words.every((word) => text.includes(word));
  }
}

document.addEventListener("input", ({ target }) => target.dataset.filter && filterRows(target));
document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
