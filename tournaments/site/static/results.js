// The result page: the cursor, keys and taps, and the results that others enter. It builds on Game and the outbox.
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
  let pastTheEnd = false; // the cursor could not move on after a result, so the next key is not meant for its board
  let menuOpen = null;
  let pollTimer = 0;
  let pollTrouble = null;
  let savedRevision = 0;
  let reportsDrawn = "{}";
  let stepInSight = true;
  const typed = []; // [game, what it had before], for undo

  const games = new Map();
  for (const row of table.querySelectorAll("tr[data-game]")) games.set(row.dataset.game, new Game(row, news.games[row.dataset.game]));
  for (const { key } of games.values()) shownByPage.add(key);

  outbox.listen((item, answer) => {
    const game = games.get(item.fields.game);
    if (game && answer) {
      const { stored, replaced, revision } = answer;
      game.stored = revision < news.revision ? news.games[game.id] : stored;
      // If someone else had entered the same result, it stays theirs, and changing it is a conflict.
      if (stored.stamp === item.stamp) {
        Object.assign(game, { seen: stored, saved: true, was: !pending(replaced) && replaced !== stored.code && replaced });
      }
      savedRevision = revision;
      pollIn(250);
    } else if (game && item.problem?.stored) game.stored = item.problem.stored;
    game?.draw();
    drawBarSoon();
  });
  const gameOf = (element) => games.get(element.closest("tr")?.dataset.game);
  const visible = () => [...games.values()].filter((game) => !game.row.hidden);

  // The bar above the boards

  let barDue = false;

  // Once for any number of games that change together.
  function drawBarSoon() {
    if (!barDue) queueMicrotask(drawBar);
    barDue = true;
  }

  function drawBar() {
    barDue = false;
    const missing = [...games.values()].filter((game) => awaited(game.shown)).length;
    byId("missing-count").textContent = `(${missing})`;
    const trouble = outbox.items.size ? outbox.trouble : pollTrouble;
    const stuck = [...outbox.items.values()].filter((item) => item.problem || outbox.trouble).length;
    const worry = [stuck && fill(words.countUnsaved, { count: stuck }), troubleText(trouble)];
    const text = worry.filter(Boolean).join(". ");
    byId("saving").textContent = text || (outbox.items.size ? words.sending : words.allSaved);
    byId("saving").classList.toggle("down", Boolean(text));
    // At the foot of a long round the next step is out of sight, so the bar repeats it.
    const step = byId("next-step").querySelector(".primary");
    byId("step-again").hidden = !step || stepInSight || missing > 0 || outbox.items.size > 0;
    byId("step-again").textContent = step?.textContent;
  }

  // The cursor and the filter

  function moveTo(game, { focus = true } = {}) {
    if (!game) return;
    if (cursor) {
      cursor.row.tabIndex = -1;
      cursor.row.removeAttribute("aria-current");
    }
    cursor = game;
    game.row.tabIndex = 0;
    game.row.setAttribute("aria-current", "true");
    setPastTheEnd(false);
    if (!focus) return;
    game.reveal();
    game.row.focus({ preventScroll: true });
    game.row.scrollIntoView({ block: "nearest" });
  }

  function step(by) {
    const list = visible();
    moveTo(list[Math.max(0, Math.min(list.length - 1, list.indexOf(cursor) + by))]);
  }

  function moveOn(options) {
    const next = visible()[visible().indexOf(cursor) + 1];
    moveTo(next ?? cursor, options);
    setPastTheEnd(!next);
  }

  function setPastTheEnd(past) {
    pastTheEnd = past;
    table.classList.toggle("past-the-end", past);
    byId("past-the-end").hidden = true;
  }

  function clear() {
    setPastTheEnd(false);
    enter(cursor, NONE);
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
    const finds = searcher(text);
    const named = (game) => finds(...game.row.querySelectorAll("bdi"));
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
    const { key, id, board, players } = game;
    const { round } = table.dataset;
    const label = fill(words.label, { round, board, players, result: describe(code) });
    const page = `round/${round}/`;
    outbox.put({ key, path: `${page}result/`, fields: { game: id, result: code }, code, label, page, saw: game.seen.stamp });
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
    const [unrated, later] = [game.shown[2] === "u", postponed(game.shown)];
    const code = (result, u, p) => result + (u ? "u" : "") + (p ? "p" : "");
    if (choice === "unrated") return enter(game, code(game.shown.slice(0, 2), !unrated, later));
    if (choice === "postpone") return enter(game, code(NONE, unrated, !later));
    if (choice === "insist") return outbox.insist(item);
    Object.assign(game, { seen: item.problem.stored ?? game.seen, saved: false });
    outbox.drop(item);
  }

  function undo() {
    const [game, before] = typed.pop() ?? [];
    if (!games.has(game?.id)) return;
    moveTo(game);
    if (game.unsent?.problem) decide(game, "drop");
    else enter(game, before, { remember: false });
  }

  const commands = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(pastTheEnd ? 0 : -1),
    PageDown: () => step(10),
    PageUp: () => step(-10),
    Home: () => step(-games.size),
    End: () => step(games.size),
    Enter: () => jump.focus(),
    "/": () => jump.focus(),
    Delete: clear,
    Backspace: clear,
    Escape: () => toggleMenu(null),
    u: undo,
    p() {
      if (pastTheEnd || !pending(cursor.shown)) return;
      decide(cursor, "postpone");
      moveOn();
    },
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
    if (event.ctrlKey || event.metaKey || event.altKey || !cursor || cursor.row.hidden) return;
    if (!target.matches("body, #results *, #result-bar *") || (key === "Enter" && target.matches("a, button"))) return;
    const result = key.length === 1 && Object.keys(kinds).find((each) => kinds[each].keys.includes(key));
    if (!result && !commands[key]) return;
    event.preventDefault();
    // A key that is held down may move the cursor, but must not fill or empty the round.
    if (event.repeat && !/^(Arrow|Page)/.test(key)) return;
    if (!result) return commands[key]();
    if (pastTheEnd) {
      byId("past-the-end").hidden = false;
      return byId("past-the-end").scrollIntoView({ block: "nearest" });
    }
    enterResult(cursor, result);
    moveOn();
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
      moveOn({ focus: false });
      cursor.row.focus({ preventScroll: true });
    }
  });

  table.addEventListener("click", async (event) => {
    const button = event.target.closest(".forfeit button");
    if (!button || button.form.dataset.plain) return;
    event.preventDefault();
    const { form } = button;
    const body = new URLSearchParams([...new FormData(form), [button.name, button.value]]);
    const options = { method: "POST", body, headers: { Accept: "application/json" } };
    const response = await Outbox.fetch(form.action, options).catch(() => null);
    if (!response || response.status === 204) return pollIn(0);
    form.dataset.plain = "yes"; // there is a question or a refusal, which the server's own page shows
    button.click();
  });

  missingOnly.addEventListener("change", filter);
  byId("saving").addEventListener("click", () => moveTo([...games.values()].find((game) => game.unsent) ?? cursor));
  byId("step-again").addEventListener("click", () => byId("next-step").querySelector(".primary").click());
  new IntersectionObserver((changes) => {
    stepInSight = changes[changes.length - 1].isIntersecting;
    drawBar();
  }).observe(byId("next-step"));

  // The others' results

  function pollIn(delay) {
    clearTimeout(pollTimer);
    pollTimer = setTimeout(poll, delay);
  }

  async function poll() {
    try {
      const response = await Outbox.fetch(`${table.dataset.news}?revision=${news.revision}`);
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
      if (cursor) sessionStorage.setItem(place, cursor.id);
      return location.reload();
    }
    news = fresh;
    const cursorGone = cursor && !(cursor.id in news.games);
    if (cursorGone) moveTo(visible().slice(visible().indexOf(cursor)).find(({ id }) => id in news.games), { focus: false });
    const anchor = cursor?.row ?? table;
    const top = anchor.getBoundingClientRect().top;
    if (news.rows && String(Object.keys(news.games).sort()) !== String([...games.keys()].sort())) takeRows(cursorGone);
    for (const [id, text] of Object.entries(news.texts)) byId(id).textContent = text;
    for (const game of games.values()) {
      const stored = news.games[game.id];
      const forfeits = news.forfeits.filter((each) => String(each.game) === game.id);
      const reported = news.reports[game.id] ?? [];
      const sameReports = String(reported) === String(game.reported);
      if (stored.stamp === game.stored.stamp && sameReports && !forfeits.length && !game.forfeits.length) continue;
      Object.assign(game, { stored, reported, saved: game.saved && stored.code === game.stored.code });
      if (stored.code === game.seen.code) game.seen = stored;
      if (stored.code === NONE) {
        game.seen = stored; // typing over it loses nothing
        game.reveal();
      }
      game.forfeits = forfeits;
      game.draw();
    }
    drawReports();
    const step = document.createRange().createContextualFragment(news.next_step ?? "").firstElementChild;
    if (step && step.textContent !== byId("next-step").textContent) byId("next-step").replaceChildren(...step.childNodes);
    if (anchor.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - top);
  }

  // Their list stands below the boards, where it moves no button, and covers the other rounds too.
  function drawReports() {
    const key = JSON.stringify(news.reports);
    if (key === reportsDrawn || !byId("reports-count")) return;
    reportsDrawn = key;
    byId("reports").innerHTML = news.reports_list;
    const all = Object.values(news.reports);
    const disputed = all.filter((results) => results.length > 1).length;
    const text = disputed ? fill(words.countDisputed, { count: disputed }) : fill(words.countReported, { count: all.length });
    byId("reports-count").textContent = all.length ? text : "";
  }

  // A knockout match gains and loses games with its score. The games that stay keep their rows, and all their state.
  function takeRows(refocus) {
    const focused = refocus || table.contains(document.activeElement);
    const known = new Map(games);
    const body = Object.assign(document.createElement("tbody"), { innerHTML: news.rows });
    games.clear();
    for (const row of body.querySelectorAll("tr[data-game]")) {
      const game = known.get(row.dataset.game) ?? new Game(row, news.games[row.dataset.game]);
      if (game.row !== row) game.takePlaceOf(row);
      games.set(game.id, game);
      shownByPage.add(game.key);
      game.draw();
    }
    table.tBodies[0].replaceChildren(...body.childNodes);
    for (const { id, key } of known.values()) if (!games.has(id)) shownByPage.delete(key);
    const ofMatch = visible().filter(({ board }) => parseInt(board) === parseInt(cursor.board));
    const added = ofMatch.find(({ id }) => !known.has(id));
    if (added && (pastTheEnd || !games.has(cursor.id))) moveTo(added, { focus: false });
    else if (!games.has(cursor.id)) {
      moveTo(ofMatch.pop() ?? [...games.values()].pop(), { focus: false });
      setPastTheEnd(true);
    }
    if (focused) cursor.row.focus({ preventScroll: true });
  }

  document.addEventListener("visibilitychange", () => document.hidden || pollIn(0));

  // Start

  byId("result-bar").hidden = !games.size;
  for (const game of games.values()) if (game.stored.code !== NONE || game.unsent) game.draw();
  const left = sessionStorage.getItem(place);
  sessionStorage.removeItem(place);
  byId("reseated").hidden = !left;
  moveTo(games.get(left ?? location.hash.replace("#game-", "")) ?? [...games.values()].find((game) => awaited(game.shown)) ?? visible()[0]);
  take(news);
  drawBar();
  pollIn(POLL);
})();
