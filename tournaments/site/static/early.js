// On slow Wi-Fi a page comes before its scripts. This one comes first, and sees to it that nothing is lost meanwhile.
"use strict";

{
  // The stylesheet keeps a page that cannot work without its scripts out of sight and reach while this class is set.
  document.documentElement.classList.add("awaiting-scripts");
  const missed = new Set();
  const note = ({ target }) => missed.add(target);
  document.addEventListener("input", note);
  // The event reaches the window last, after htmx has set itself up.
  addEventListener("DOMContentLoaded", () => {
    document.documentElement.classList.remove("awaiting-scripts");
    document.removeEventListener("input", note);
    for (const field of missed) {
      for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
    }
  });
}
