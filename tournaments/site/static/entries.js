// The entries' pages: the keyboard in the type-ahead, the check-in's ticks, and the grid of byes.
"use strict";

// Enter in a list's search box must not send the form around it.
byId("filter")?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());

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
  const POLL = 3000;
  const { round } = desk.dataset;
  const keyOf = (box) => `tick:${round}.${box.value}`;
  const boxes = new Map([...desk.querySelectorAll("[name=entries]")].map((box) => [keyOf(box), box]));
  let savedRevision = 0;

  // A box's `defaultChecked` is what the server holds. It shows the unsent tick, if there is one.
  function draw(key) {
    const [box, item] = [boxes.get(key), outbox.items.get(key)];
    box.checked = item && !item.problem ? item.code === "true" : box.defaultChecked;
    box.closest("tr").classList.toggle("here", box.checked);
    box.closest("tr").classList.toggle("unsent", Boolean(item && outbox.trouble));
  }
  const count = () => (byId("present").textContent = [...boxes.values()].filter((box) => box.checked).length);

  function send(box) {
    const [code, name] = [String(box.checked), box.labels[0].textContent.trim()];
    const label = fill(desk.dataset[box.checked ? "ticked" : "unticked"], { name });
    const [fields, saw] = [{ entry: box.value, present: code, round }, String(box.defaultChecked)];
    outbox.put({ key: keyOf(box), path: "check-in/ticks/", fields, code, label, page: "check-in/", saw });
  }

  outbox.listen((item, answer) => {
    if (!boxes.has(item.key)) return;
    const stored = (answer ?? item.problem)?.stored;
    if (stored) boxes.get(item.key).defaultChecked = stored.code === "true";
    if (answer) savedRevision = answer.revision;
    draw(item.key);
    count();
  });

  async function poll() {
    const news = document.hidden ? null : await Outbox.fetch(desk.dataset.url).then((reply) => reply.json()).catch(() => null);
    setTimeout(poll, POLL);
    if (!news || news.revision < savedRevision) return; // overtaken on its way
    if (String(news.round) !== round) return (byId("newcomers").hidden = false);
    const here = new Set(news.present.map(String));
    for (const [key, box] of boxes) {
      box.defaultChecked = here.has(box.value);
      draw(key);
    }
    count();
    byId("newcomers").hidden = news.count === boxes.size;
  }

  desk.addEventListener("change", ({ target }) => {
    if (target.name === "entries") send(target);
    desk.classList.toggle("only-absent", byId("only-absent").checked);
  });
  byId("filter").addEventListener("keydown", ({ key, target }) => {
    if (key !== "Enter") return;
    const found = [...boxes.values()].filter((box) => !box.closest("tr").hidden);
    if (found.length !== 1) return;
    found[0].checked = true;
    send(found[0]);
    target.value = "";
    target.dispatchEvent(new Event("input", { bubbles: true }));
  });
  for (const key of boxes.keys()) draw(key);
  count();
  setTimeout(poll, POLL);
}

// A cell's value is "entry.round.bye", with the bye that the server holds. It shows the unsent bye, if there is one.
function byeGrid(said) {
  const NO_BYE = "none";
  const radio = (kind) => document.querySelector(`[name=kind][value="${kind}"]`);
  const nameOf = (cell) => cell.getAttribute("aria-label").slice(0, -cell.textContent.length || undefined).trim();
  const cellOf = ({ key }) => key.startsWith("bye:") && document.querySelector(`[name=cell][value^="${key.slice(4)}."]`);

  function read(cell) {
    const [entry, round, bye] = cell.value.split(".");
    const [place, stored] = [`${entry}.${round}`, bye || NO_BYE];
    const item = outbox.items.get(`bye:${place}`);
    return { place, stored, item, shown: item && !item.problem ? item.code : stored };
  }

  function draw(cell) {
    const { item, shown } = read(cell);
    const mark = radio(shown)?.dataset.mark ?? "";
    cell.setAttribute("aria-label", `${nameOf(cell)} ${mark}`.trim());
    cell.setAttribute("aria-pressed", shown !== NO_BYE);
    cell.classList.toggle("unsent", Boolean(item && !item.problem));
    cell.textContent = mark;
  }
  const drawUnsent = () => [...outbox.items.values()].map(cellOf).filter(Boolean).forEach(draw);

  document.addEventListener("click", (event) => {
    const cell = event.target.closest("#grid [name=cell]");
    if (!cell) return;
    event.preventDefault();
    const { place, stored, shown } = read(cell);
    const kind = document.querySelector("[name=kind]:checked").value;
    const code = kind === shown ? NO_BYE : kind;
    const label = `${nameOf(cell)}: ${radio(code)?.labels[0].textContent.trim() ?? said.dataset.noBye}`;
    const fields = { cell: `${place}.${shown}`, kind };
    said.replaceChildren();
    outbox.put({ key: `bye:${place}`, path: "byes/", fields, code, label, page: "byes/", saw: stored });
  });

  outbox.listen((item, answer) => {
    const cell = cellOf(item);
    if (!cell) return;
    const stored = (answer ?? item.problem)?.stored;
    if (stored) cell.value = `${read(cell).place}.${stored.code}`;
    if (answer) said.replaceChildren(Object.assign(document.createElement("p"), { className: "notice success", textContent: answer.message }));
    draw(cell);
  });
  document.addEventListener("htmx:afterSettle", drawUnsent);
  drawUnsent();
}

if (byId("find")) typeAhead(byId("find"));
if (byId("check-in")) checkIn(byId("check-in"));
if (byId("said")) byeGrid(byId("said"));
