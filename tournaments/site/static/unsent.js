// The tournament's outbox, on each of its staff's pages. It names what is not saved, and holds forms back until it is.
"use strict";

const byId = (id) => document.getElementById(id);
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const copy = (id) => byId(id).content.firstElementChild.cloneNode(true);

const outbox = new Outbox(byId("unsent").dataset);
const troubleText = (trouble) => trouble && (trouble.text ?? byId("unsent").dataset[trouble.kind]);
// The keys of the items that the page shows by itself, as the result page does for its own games.
const shownByPage = new Set();

(() => {
  const panel = byId("unsent");
  let heldBack = false;
  let drawn = "";
  let due = false;

  function line(item) {
    const { problem } = item;
    const part = copy("unsent-item");
    const [link, reason] = [part.querySelector("a"), part.querySelector("span")];
    Object.assign(link, { href: outbox.base + item.page, textContent: item.label });
    reason.textContent = problem?.text ?? "";
    part.querySelector("[data-do=insist]").hidden = problem?.problem !== "conflict";
    Object.assign(part.querySelector("[data-do=agree]"), { hidden: problem?.problem !== "question", textContent: problem?.button });
    part.addEventListener("click", ({ target }) => target.dataset.do && outbox[target.dataset.do](item));
    return part;
  }

  // The list is rebuilt only when it would differ, so that a button is never replaced under a finger.
  function draw() {
    due = false;
    heldBack &&= outbox.items.size > 0;
    const stuck = [...outbox.items.values()].filter((item) => item.problem || outbox.trouble);
    const listed = stuck.filter((item) => heldBack || !shownByPage.has(item.key));
    const trouble = listed.some((item) => !item.problem) ? troubleText(outbox.trouble) : "";
    const now = JSON.stringify([heldBack, trouble, listed.map((item) => [item.stamp, item.problem])]);
    if (now === drawn) return;
    drawn = now;
    panel.hidden = !listed.length;
    byId("held-back").hidden = !heldBack;
    // While changes only wait for the connection, the list stays folded, or it would grow under the finger that ticks.
    const details = panel.querySelector("details");
    details.open = listed.length > 0 && (details.open || heldBack || listed.some((item) => item.problem));
    byId("unsent-count").textContent = listed.length;
    byId("unsent-trouble").textContent = trouble;
    panel.querySelector("ul").replaceChildren(...listed.map(line));
  }

  // Once for any number of items that change together.
  outbox.listen(() => {
    if (!due) queueMicrotask(draw);
    due = true;
  });

  // A round must not be paired, nor anything else decided, on data that lacks this device's own changes.
  // Enter in a field clicks the form's first button, so this catches that too.
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("main button");
    if (button?.type !== "submit" || button.form?.method !== "post" || button.form.closest("[data-beside-outbox]")) return;
    const sent = outbox.catchUp();
    if (!outbox.items.size) return;
    event.preventDefault();
    await sent;
    heldBack = outbox.items.size > 0;
    draw();
    if (!heldBack) button.click();
  });

  outbox.send();
})();
