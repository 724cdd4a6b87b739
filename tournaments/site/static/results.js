// The result page: the cursor, keys and taps, and the results that others enter. It builds on Game and Outbox.
"use strict";

(() => {
  const POLL = 2000;
  const POLL_HIDDEN = 20000;
  const table = byId("results");
  const jump = byId("jump");
  const missingOnly = byId("missing-only");
  const place = `arpad-cursor:${location.pathname}`;

  let news = JSON.parse(byId("first-news").textContent);
  let cursor = null;
  let menuOpen = null;
  let pollTimer = 0;
  let pollTrouble = null;
  let savedRevision = 0;
  let stepInSight = true;
  const typed = []; // [game, what it had before], for undo

  const games = new Map();
  const outbox = new Outbox({
    url: table.dataset.save,
    token: table.dataset.token,
    shelf: `arpad-unsent:${table.dataset.tournament}`,
    round: Number(table.dataset.round),
    onChange(item, answer) {
      const game = games.get(item.game);
      if (item.problem?.stored) game.stored = item.problem.stored;
      if (answer) {
        const replaced = !pending(answer.replaced) && answer.replaced !== answer.stored.code;
        Object.assign(game, { stored: answer.stored, seen: answer.stored, saved: true, was: replaced && answer.replaced });
        savedRevision = answer.revision;
        pollIn(250);
      }
      game.draw();
      drawBar();
    },
  });
  for (const row of table.tBodies[0].rows) games.set(row.dataset.game, new Game(row, news.games[row.dataset.game], outbox));
  const gameOf = (element) => games.get(element.closest("tr")?.dataset.game);
  const visible = () => [...games.values()].filter((game) => !game.row.hidden);

  // The bar above the boards

  function drawBar() {
    const missing = [...games.values()].filter((game) => pending(game.shown)).length;
    byId("missing-count").textContent = `(${missing})`;
    const trouble = outbox.items.size ? outbox.trouble : pollTrouble;
    const stuck = [...outbox.items.values()].filter((item) => item.problem || outbox.trouble).length;
    const worry = [stuck && fill(words.countUnsaved, { count: stuck }), trouble && (trouble.text ?? words[trouble.kind])];
    const text = worry.filter(Boolean).join(". ");
    byId("saving").textContent = text || (outbox.items.size ? words.sending : words.allSaved);
    byId("saving").classList.toggle("down", Boolean(text));
    // At the foot of a long round the next step is out of sight, so the bar repeats it.
    const step = byId("next-step").querySelector(".primary");
    byId("step-again").hidden = !step || stepInSight || missing > 0 || outbox.items.size > 0;
    byId("step-again").textContent = step?.textContent;
  }

  function mishap(text, href) {
    const notice = Object.assign(document.createElement("p"), { className: "notice warning" });
    notice.append(href ? Object.assign(document.createElement("a"), { href, textContent: text }) : text);
    byId("mishaps").append(notice);
  }

  // The cursor and the filter

  function moveTo(game, { focus = true } = {}) {
    if (!game) return;
    if (cursor) Object.assign(cursor.row, { tabIndex: -1, ariaCurrent: null });
    cursor = game;
    Object.assign(game.row, { tabIndex: 0, ariaCurrent: "true" });
    if (!focus) return;
    game.reveal();
    game.row.focus({ preventScroll: true });
    game.row.scrollIntoView({ block: "nearest" });
  }

  function step(by) {
    const list = visible();
    moveTo(list[Math.max(0, Math.min(list.length - 1, list.indexOf(cursor) + by))]);
  }

  // Boards entered from now on stay in the list: if they vanished, another would slide under the finger.
  function filter() {
    for (const game of games.values()) {
      game.reveal(!missingOnly.checked || pending(game.stored.code) || Boolean(game.unsent));
    }
    byId("none-missing").hidden = visible().length > 0;
    if (cursor.row.hidden) moveTo(visible()[0], { focus: false });
  }

  function find() {
    const text = jump.value.trim();
    const same = new Intl.Collator("en", { sensitivity: "base" }).compare;
    const wordsOf = (name) => name.split(/[\s,-]+/);
    const begins = (game, typed) => wordsOf(game.players).some((word) => !same(word.slice(0, typed.length), typed));
    const named = (game) => wordsOf(text).every((typed) => begins(game, typed));
    const game = /^\d+$/.test(text) ? [...games.values()].find(({ board }) => parseInt(board) === Number(text)) : text ? [...games.values()].find(named) : cursor;
    jump.setCustomValidity(game ? "" : words.noBoard);
    if (!game) {
      jump.select();
      return jump.reportValidity();
    }
    jump.value = "";
    moveTo(game);
    game.row.scrollIntoView({ block: "center" });
  }

  // Entering

  function enter(game, code, { remember = true } = {}) {
    toggleMenu(null);
    if (code === game.shown && !game.unsent?.problem) {
      if (!game.unsent) game.seen = game.stored;
      return game.draw();
    }
    if (news.earlier && !pending(game.seen.code) && "arbiter" in table.dataset) return location.assign(game.page(code));
    if (remember) typed.push([game, game.shown]);
    const seen = game.unsent ? [...game.unsent.seen, game.unsent.stamp] : [game.seen.stamp];
    outbox.put({ game: game.id, board: game.board, players: game.players, seen, code });
  }

  // "Not rated" outlasts a change of the result, but a forfeit is never rated and needs no such mark.
  function enterResult(game, result) {
    const unrated = game.shown[2] === "u" && /[01=]/.test(result[0]);
    enter(game, result + (unrated ? "u" : ""));
  }

  function toggleMenu(game) {
    const before = menuOpen;
    menuOpen = game === before ? null : game;
    for (const each of [before, menuOpen]) if (each) Object.assign(each, { menuOpen: each === menuOpen }).draw();
    menuOpen?.note.scrollIntoView({ block: "nearest" });
  }

  function decide(game, choice) {
    const item = game.unsent;
    if (choice === "unrated") return enter(game, game.shown.slice(0, 2) + (game.shown[2] === "u" ? "" : "u"));
    if (choice === "insist") return outbox.put({ ...item, seen: [item.problem.stored.stamp] });
    outbox.drop(item);
    Object.assign(game, { seen: item.problem.stored ?? game.seen, saved: false });
    game.draw();
    drawBar();
  }

  function undo() {
    const [game, before] = typed.pop() ?? [];
    if (!game) return;
    moveTo(game);
    if (game.unsent?.problem) decide(game, "drop");
    else enter(game, before, { remember: false });
  }

  const commands = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    PageDown: () => step(10),
    PageUp: () => step(-10),
    Home: () => step(-games.size),
    End: () => step(games.size),
    Enter: () => jump.focus(),
    "/": () => jump.focus(),
    Delete: () => enter(cursor, NONE),
    Backspace: () => enter(cursor, NONE),
    Escape: () => toggleMenu(null),
    u: undo,
    m() {
      toggleMenu(cursor);
      menuOpen?.note.querySelector("button").focus();
    },
  };

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (target === jump) {
      jump.setCustomValidity("");
      if (key === "Enter") find();
      else if (key === "Escape") moveTo(cursor);
      return;
    }
    if (event.ctrlKey || event.metaKey || event.altKey || cursor.row.hidden) return;
    if (!target.matches("body, #results *, #result-bar *") || (key === "Enter" && target.matches("a, button"))) return;
    const result = key.length === 1 && Object.keys(kinds).find((each) => kinds[each].keys.includes(key));
    if (!result && !commands[key]) return;
    event.preventDefault();
    // A key that is held down may move the cursor, but must not fill or empty the round.
    if (event.repeat && !/^(Arrow|Page)/.test(key)) return;
    if (!result) return commands[key]();
    enterResult(cursor, result);
    step(1);
  });

  table.addEventListener("click", (event) => {
    const game = gameOf(event.target);
    const control = event.target.closest("button, a");
    if (!game || control?.matches(".note a, .forfeit *")) return;
    event.preventDefault();
    moveTo(game);
    if (control?.matches("a")) toggleMenu(game);
    else if (control?.dataset.do) decide(game, control.dataset.do);
    else if (control) {
      enterResult(game, control.value);
      // The page holds still for the next tap.
      moveTo(visible()[visible().indexOf(game) + 1], { focus: false });
      cursor.row.focus({ preventScroll: true });
    }
  });

  table.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (form.dataset.plain) return;
    event.preventDefault();
    const body = new URLSearchParams([...new FormData(form), [submitter.name, submitter.value]]);
    const response = await fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } }).catch(() => null);
    if (!response || response.status === 204) return pollIn(0);
    form.dataset.plain = "yes"; // there is a question or a refusal, which the server's own page shows
    form.requestSubmit(submitter);
  });

  missingOnly.addEventListener("change", filter);
  byId("saving").addEventListener("click", () => moveTo(games.get([...outbox.items.keys()][0]) ?? cursor));
  byId("step-again").addEventListener("click", () => byId("next-step").querySelector(".primary").click());
  new IntersectionObserver((changes) => {
    stepInSight = changes.at(-1).isIntersecting;
    drawBar();
  }).observe(byId("next-step"));

  // The others' results

  function pollIn(delay) {
    clearTimeout(pollTimer);
    pollTimer = setTimeout(poll, delay);
  }

  async function poll() {
    try {
      const options = { redirect: "manual", signal: AbortSignal.timeout(Outbox.PATIENCE) };
      const response = await fetch(`${table.dataset.news}?revision=${news.revision}`, options);
      pollTrouble = response.ok ? null : Outbox.troubleWith(response);
      if (response.status === 200) take(await response.json());
    } catch {
      pollTrouble = { kind: "offline" };
    }
    drawBar();
    pollIn(document.hidden ? POLL_HIDDEN : POLL);
  }

  function take(fresh) {
    if (fresh.revision < Math.max(savedRevision, news.revision)) return; // overtaken on its way
    if (fresh.stamp !== news.stamp) {
      sessionStorage.setItem(place, cursor.id);
      return location.reload();
    }
    news = fresh;
    const top = cursor.row.getBoundingClientRect().top;
    for (const game of games.values()) {
      const stored = news.games[game.id];
      const forfeits = news.forfeits.filter((each) => String(each.game) === game.id);
      if (stored.stamp === game.stored.stamp && !forfeits.length && !game.forfeits.length) continue;
      Object.assign(game, { stored, saved: game.saved && stored.code === game.stored.code });
      if (stored.code === game.seen.code) game.seen = stored;
      if (stored.code === NONE) {
        game.seen = stored; // typing over it loses nothing
        game.reveal();
      }
      game.forfeits = forfeits;
      game.draw();
    }
    const step = document.createRange().createContextualFragment(news.next_step ?? "").firstElementChild;
    if (step && step.textContent !== byId("next-step").textContent) byId("next-step").replaceChildren(...step.childNodes);
    scrollBy(0, cursor.row.getBoundingClientRect().top - top);
  }

  document.addEventListener("visibilitychange", () => document.hidden || pollIn(0));

  // Start

  if (!games.size) return;
  byId("result-bar").hidden = false;
  for (const game of games.values()) if (game.stored.code !== NONE) game.draw();
  const left = sessionStorage.getItem(place);
  sessionStorage.removeItem(place);
  if (left) mishap(words.reseated);
  moveTo(games.get(left) ?? [...games.values()].find((game) => pending(game.stored.code)) ?? visible()[0]);
  take(news);

  const elsewhere = new Set();
  for (const item of outbox.kept()) {
    const game = games.get(item.game);
    if (item.round < outbox.round) elsewhere.add(item.round);
    else if (item.round > outbox.round) continue;
    else if (game) outbox.put({ ...item, seen: [...item.seen, item.stamp] });
    else {
      mishap(fill(words.lost, { ...item, result: describe(item.code) }));
      outbox.drop(item);
    }
  }
  for (const round of elsewhere) mishap(fill(words.elsewhere, { round }), `../${round}/`);
  drawBar();
  pollIn(POLL);
})();
