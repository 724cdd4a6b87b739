// Copying a snippet, and subscribing to the calendar.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) {
    document.getElementById(target.dataset.copy).select();
    const said = target.parentElement.querySelector("[data-copied]");
    // navigator.clipboard does not exist over plain HTTP, as in a hall.
    if (document.execCommand("copy")) said.textContent = said.dataset.copied;
  }
  // A kept page does not know the host that it was asked from, and a webcal address needs one.
  if (target.matches("[data-subscribe]")) target.href = target.href.replace(/^https?:/, "webcal:");
});
