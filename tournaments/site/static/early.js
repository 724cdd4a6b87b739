// On slow Wi-Fi a page can be filled in before its scripts have come. This one comes first, and tells them what they missed.
"use strict";

{
  const missed = new Map();
  const note = ({ target }) => missed.set(target, target.checked);
  document.addEventListener("input", note);
  // The event reaches the window last, after htmx has set itself up.
  addEventListener("DOMContentLoaded", () => {
    document.removeEventListener("input", note);
    // Boxes are ticked again one by one, since the order of the ticks can matter.
    for (const field of missed.keys()) if (field.type === "checkbox") field.checked = field.defaultChecked;
    for (const [field, checked] of missed) {
      if (field.type === "checkbox") field.checked = checked;
      for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
    }
  });
}
