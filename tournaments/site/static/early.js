// On slow Wi-Fi a page can be filled in before its scripts have come. This one comes first, and tells them what they missed.
"use strict";

{
  const missed = new Map();
  const note = ({ target }) => missed.set(target, target.checked);
  document.addEventListener("input", note);
  // The event reaches the window last, after htmx has set itself up.
  addEventListener("DOMContentLoaded", () => {
    document.removeEventListener("input", note);
    for (const [field, checked] of missed) {
      if (field.type === "checkbox") field.checked = checked; // A script may have put back what the server holds.
      for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
    }
  });
}
