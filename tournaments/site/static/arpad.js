// What every page shares. All of it is an extra: the public pages read well without it.
"use strict";

// Enter only closes the keyboard. A page from the server would hold just the matches, and a new search would fail.
document.addEventListener("submit", (event) => {
  const input = event.target.querySelector(".finder [data-filter]");
  if (!input || input.defaultValue) return;
  event.preventDefault();
  input.blur();
});
document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

// The server keeps a page until something changes, which may be long after a deadline has passed.
for (const offer of document.querySelectorAll("[data-until]")) offer.hidden = Date.now() >= offer.dataset.until * 1000;

// A game's whole row leads to its reasons, except for the links in it.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("a") && getSelection().isCollapsed) target.closest("tr")?.querySelector("a.why")?.click();
});

// A touch screen shows no tooltips, so a tap on a short heading spells it out. The next tap puts that away.
document.addEventListener("click", ({ target }) => {
  document.querySelector(".spelt-out")?.remove();
  const short = target.closest("a") ? null : target.closest("thead th")?.querySelector("abbr[title]");
  if (!short) return;
  const note = document.createElement("p");
  note.className = "spelt-out";
  note.setAttribute("role", "status");
  note.textContent = `${short.textContent}: ${short.title}`;
  document.body.append(note);
  const { right, bottom } = short.getBoundingClientRect();
  Object.assign(note.style, { top: `${bottom + scrollY}px`, left: `${Math.max(right - note.offsetWidth, 8)}px` });
});

// Links that a phone keeps on one line start with the current one in view.
function showCurrentLinks() {
  for (const link of document.querySelectorAll(".one-line > [aria-current]")) {
    const line = link.parentElement;
    line.scrollLeft = link.offsetLeft - (line.clientWidth - link.offsetWidth) / 2;
  }
}
showCurrentLinks();

// data-only-if="system=swiss by-hand" shows a part of a form only while the field `system` has one of these values.
// A box that is ticked or a field that has an error stays, so that nothing hidden can stand in the way of saving.
function showWhatApplies() {
  for (const element of document.querySelectorAll("[data-only-if]")) {
    const [name, values] = element.dataset.onlyIf.split("=");
    const applies = values.split(" ").includes(element.closest("form").elements[name].value);
    const needed = element.checked || element.getAttribute("aria-invalid") === "true";
    (element.closest(".fields > *") ?? element).hidden = !applies && !needed;
  }
}
document.addEventListener("change", showWhatApplies);
addEventListener("pageshow", showWhatApplies); // after Back, when the browser has filled the form in again
showWhatApplies();

/** Replaces an element by its newer self, if the server has one. */
async function refresh(selector, url) {
  const part = document.querySelector(selector);
  const headers = url === (part.dataset.url ?? url) ? { "Arpad-Revision": part.dataset.revision } : {};
  const stale = document.getElementById("stale");
  let reached = false;
  const note = ({ detail }) => (reached = detail.xhr.status > 0 && detail.xhr.status < 400);
  part.addEventListener("htmx:beforeOnLoad", note, { once: true });
  // htmx rejects on a lost connection, which the notice below reports.
  await htmx.ajax("GET", url, { source: part, target: part, select: selector, swap: "outerHTML", headers }).catch(() => {});
  part.removeEventListener("htmx:beforeOnLoad", note);
  stale.hidden = reached;
}

// Live pages poll with their revision, and keep what the reader has typed, opened or scrolled.
if (document.querySelector("#live[data-revision]")) {
  const SECONDS = { visible: 8, hidden: 90 };
  let timer;

  // Pairings are often out long before their round begins, and nothing is live until then.
  const checkClock = () => {
    const starts = document.querySelector("[data-starts]")?.dataset.starts;
    document.body.classList.toggle("before-the-round", new Date(starts) > new Date());
  };
  checkClock();
  const poll = async () => {
    clearTimeout(timer);
    await refresh("#live", location.pathname + location.search);
    checkClock();
    document.dispatchEvent(new Event("arpad:polled"));
    wait();
  };
  const wait = () => {
    clearTimeout(timer);
    // Each wait has a random length, so that the phones in a hall do not all ask at the same moment.
    timer = setTimeout(poll, SECONDS[document.visibilityState] * (750 + 500 * Math.random()));
  };
  document.addEventListener("visibilitychange", () => (document.hidden ? wait() : poll()));
  addEventListener("online", poll);
  wait();

  const all = (selector) => [...document.querySelectorAll(`#live ${selector}`)];
  let restore = () => {};
  let typedAt = 0;
  document.addEventListener("input", () => (typedAt = Date.now()));
  document.addEventListener("htmx:beforeSwap", (event) => {
    const { detail } = event;
    if (detail.target.id !== "live" || !detail.shouldSwap) return;
    // Replacing a field loses the word that a phone's keyboard is composing, so the update waits for the next poll.
    if (Date.now() - typedAt < 2000) return event.preventDefault();
    const kept = all(":is(input, details)[id]").map(({ id, value, checked, open }) => ({ id, value, checked, open }));
    const sideways = all(":is(.scroll, .one-line)").map((box) => box.scrollLeft);
    const focused = all(":is(a, button, summary, .scroll)").indexOf(document.activeElement);
    const height = scrollY;
    restore = () => {
      for (const { id, ...state } of kept) {
        const element = document.getElementById(id);
        for (const name in state) if (element && state[name] !== undefined && element[name] !== state[name]) element[name] = state[name];
      }
      all("[data-filter]").forEach(filterRows);
      all(":is(.scroll, .one-line)").forEach((box, index) => (box.scrollLeft = sideways[index] ?? 0));
      all(":is(a, button, summary, .scroll)")[focused]?.focus({ preventScroll: true });
      scrollTo({ top: height });
    };
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "live" && restore());
}

// The players that this phone follows: ids in the registry, so that they carry over to the next tournament.
if (document.getElementById("followed")) {
  const PLAYERS_A_REQUEST = 50;
  const box = () => document.getElementById("followed");
  const followed = () => (localStorage.getItem("followed") ?? "").split(",").filter(Boolean);
  const follow = (ids) => {
    localStorage.setItem("followed", [...new Set(ids)].join(","));
    return showCards();
  };
  const markRows = () => {
    document.querySelectorAll("tr.followed").forEach((row) => row.classList.remove("followed"));
    for (const { dataset } of box().children) {
      document.querySelectorAll(`tr[data-entry~="${dataset.entry}"]`).forEach((row) => row.classList.add("followed"));
    }
  };

  const answers = new Map();
  /** The cards at one address. `own` says that they are of this page's section, whose revision the page knows. */
  const cardsAt = async (url, own) => {
    const { revision } = document.getElementById("live").dataset;
    const known = answers.get(url) ?? { html: "" };
    // Another section's cards can change while this page's revision stays, so they are asked for after every poll.
    if (known.revision === revision && (own || !known.html)) return known.html;
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout?.(15_000) });
      if (!response.ok) throw new Error(response.statusText);
      // Under a crowd the cards may be older than the page, and are then asked for again after the next poll.
      const behind = own && parseInt(response.headers.get("Arpad-Revision")) < parseInt(revision);
      answers.set(url, { revision: behind ? "" : revision, html: (await response.text()).trim() });
      return answers.get(url).html;
    } catch {
      document.getElementById("stale").hidden = false;
      return known.html;
    }
  };
  const queries = () => {
    const ids = followed(), found = [];
    while (ids.length) found.push(`?players=${ids.splice(0, PLAYERS_A_REQUEST).join(",")}`);
    return found;
  };
  let shown = "", latest = 0;
  const showCards = async () => {
    const call = ++latest;
    markRows();
    const sections = document.getElementById("live").dataset.cards.trim().split(" ");
    const parts = sections.flatMap((url, index) => queries().map((query) => cardsAt(url + query, index === 0)));
    const html = (await Promise.all(parts)).join("");
    if (call === latest && html !== shown) box().innerHTML = shown = html;
    markRows();
  };

  document.addEventListener("click", async (event) => {
    const { unfollow } = event.target.closest("[data-unfollow]")?.dataset ?? {};
    if (unfollow) follow(followed().filter((id) => id !== unfollow));
    const row = event.target.closest("[data-follow]");
    if (!row || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    await follow([...followed(), row.dataset.follow]);
    scrollTo({ top: 0 });
    box().querySelector(`[data-entry="${row.dataset.entry}"] a`)?.focus();
  });
  document.addEventListener("arpad:polled", showCards);
  showCards();
}
