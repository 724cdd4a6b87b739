// The ticks of those who have paid, on the page of fees and at check-in. Amounts are whole cents.
"use strict";

function feeTicks(totals) {
  const POLL = 3000;
  const keyOf = (box) => `paid:${box.value}`;
  const boxes = new Map([...document.querySelectorAll("[name=paid][data-fee]")].map((box) => [keyOf(box), box]));
  let [shownRevision, savedRevision] = [Number(totals.dataset.revision), 0];

  // A box's `data-paid` is what the server holds. It shows the unsent tick, if there is one.
  function draw(key) {
    const [box, item] = [boxes.get(key), outbox.items.get(key)];
    const [fee, paid] = [Number(box.dataset.fee), Number(item && !item.problem ? item.code : box.dataset.paid)];
    box.checked = paid >= fee;
    box.disabled = !fee;
    box.closest("tr").classList.toggle("settled", box.checked);
    box.closest("td").classList.toggle("unsent", Boolean(item && outbox.trouble));
  }

  function send(box) {
    // A tick that was a slip must not wipe out a part payment when it is taken back.
    if (box.checked && !outbox.items.has(keyOf(box))) box.dataset.beforeTick = box.dataset.paid;
    const code = box.checked ? box.dataset.fee : (box.dataset.beforeTick ?? "0");
    const label = fill(totals.dataset[box.checked ? "ticked" : "unticked"], { name: box.dataset.name });
    const fields = { entry: box.value, paid: code };
    outbox.put({ key: keyOf(box), path: "fees/ticks/", fields, code, label, page: "fees/", saw: box.dataset.paid });
  }

  async function catchUp() {
    const headers = { "Arpad-Revision": totals.dataset.stamp };
    const news = await Outbox.fetch(totals.dataset.url, { headers }).then((reply) => reply.json()).catch(() => null);
    if (!news || news.revision < Math.max(savedRevision, shownRevision)) return; // no news, or overtaken on its way
    shownRevision = news.revision;
    totals.dataset.stamp = news.stamp;
    totals.innerHTML = news.totals;
    for (const [key, box] of boxes) {
      if (!news.boxes[box.value]) continue;
      if (String(news.boxes[box.value][0]) !== box.dataset.fee) delete box.dataset.beforeTick;
      [box.dataset.fee, box.dataset.paid, box.nextElementSibling.textContent] = news.boxes[box.value];
      draw(key);
    }
  }

  outbox.listen((item, answer) => {
    if (!boxes.has(item.key)) return;
    const stored = (answer ?? item.problem)?.stored;
    if (stored) boxes.get(item.key).dataset.paid = stored.code;
    if (answer) savedRevision = answer.revision;
    draw(item.key);
    if (stored) catchUp();
  });
  document.addEventListener("change", ({ target }) => {
    if (boxes.get(keyOf(target)) === target) send(target);
    if (target.id === "only-owing") byId("bills").classList.toggle("only-owing", target.checked);
  });
  for (const key of boxes.keys()) draw(key);
  setInterval(() => document.hidden || catchUp(), POLL);
}

if (byId("fee-totals")) feeTicks(byId("fee-totals"));
