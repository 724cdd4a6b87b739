// The entries' pages: the keyboard in the type-ahead, the check-in's ticks, the grid of byes, and sheets.
"use strict";

const byId = (id) => document.getElementById(id);

// Enter in a list's search box must not send the form around it.
byId("filter")?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());

// The server's JSON. A refusal comes as plain text, and becomes the error's message.
async function exchange(url, body, offline) {
  const options = { method: body ? "POST" : "GET", body, redirect: "error", signal: AbortSignal.timeout(10000) };
  const reply = await fetch(url, options).catch(() => null);
  if (reply?.ok) return reply.json();
  throw new Error(reply?.headers.get("Content-Type")?.startsWith("text/plain") ? await reply.text() : offline);
}

function typeAhead(input) {
  const choices = () => [input, ...document.querySelectorAll(".suggestions :is(button, a)")];
  const fresh = () => document.querySelector(".suggestions")?.dataset.query === input.value;
  let waiting = false;

  // Enter only moves to the first suggestion, so that half a name is never entered unseen.
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    waiting = !fresh();
    if (!waiting) choices()[1]?.focus();
  });
  input.addEventListener("input", () => (waiting = false));
  byId("suggestions").addEventListener("htmx:afterSettle", () => waiting && fresh() && choices()[1]?.focus());
  input.closest("section").addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const place = choices().indexOf(event.target);
    if (!step || place < 0) return;
    event.preventDefault();
    choices()[place + step]?.focus();
  });
}

function checkIn(desk) {
  const boxes = [...desk.querySelectorAll("[name=entries]")];
  const token = desk.querySelector("[name=csrfmiddlewaretoken]").value;
  const unsent = new Map();
  let queue = Promise.resolve();
  const ask = (body) => exchange(desk.dataset.url, body, desk.dataset.offline);

  function show({ present, count }) {
    const here = new Set(present.map(String));
    for (const box of boxes) if (!unsent.get(box)) box.checked = box.defaultChecked = here.has(box.value);
    byId("present").textContent = present.length;
    byId("newcomers").hidden = count === boxes.length;
  }

  // One request at a time, so that an older answer never overwrites a newer tick.
  function send(box) {
    const body = new URLSearchParams({ csrfmiddlewaretoken: token, entry: box.value, present: box.checked });
    const count = (step) => unsent.set(box, (unsent.get(box) ?? 0) + step);
    const problem = byId("tick-problem");
    count(1);
    queue = queue.then(() => ask(body)).finally(() => count(-1)).then((state) => {
      problem.hidden = true;
      show(state);
    }, (error) => {
      box.checked = box.defaultChecked;
      problem.textContent = `${box.labels[0].textContent.trim()}: ${error.message}`;
      problem.hidden = false;
    });
  }

  function poll() {
    queue = queue.then(() => document.hidden || ask().then(show)).catch(() => {}).finally(() => setTimeout(poll, 3000));
  }

  desk.addEventListener("change", ({ target }) => target.name === "entries" && send(target));
  // Nobody may be left out because their tick was still on its way.
  desk.addEventListener("submit", async (event) => {
    if (![...unsent.values()].some(Boolean)) return;
    event.preventDefault();
    await queue;
    if (byId("tick-problem").hidden) event.target.requestSubmit(event.submitter);
  });
  byId("filter").addEventListener("keydown", ({ key, target }) => {
    const found = boxes.filter((box) => !box.closest("tr").hidden);
    if (key !== "Enter" || found.length !== 1) return;
    found[0].checked = true;
    send(found[0]);
    target.value = "";
    target.dispatchEvent(new Event("input", { bubbles: true }));
  });
  setTimeout(poll, 3000);
}

// Only the pressed cell is replaced, so quick presses and the scroll position survive.
function byeGrid(said) {
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter: cell } = event;
    if (form.id !== "grid") return;
    event.preventDefault();
    const notice = document.createElement("p");
    try {
      const saved = await exchange(form.action, new FormData(form, cell), said.dataset.offline);
      const fresh = document.createRange().createContextualFragment(saved.cell).firstChild;
      const focused = document.activeElement === cell;
      cell.replaceWith(fresh);
      if (focused) fresh.focus({ preventScroll: true });
      Object.assign(notice, { className: "notice success", textContent: saved.message });
    } catch (error) {
      Object.assign(notice, { className: "notice error", textContent: error.message });
    }
    said.replaceChildren(notice);
  });
}

// A loose page on the wall must say which round it is from, and a page's margin can be filled only through CSS.
if (document.body.matches(".paper")) document.documentElement.style.setProperty("--sheet", JSON.stringify(`${document.title} · `));
if (byId("find")) typeAhead(byId("find"));
if (byId("check-in")) checkIn(byId("check-in"));
if (byId("said")) byeGrid(byId("said"));
