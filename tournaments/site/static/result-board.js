// One game on the result page: what it holds, and how its row and the line under it are drawn.
// A result's code is such as "10", "==" or "??" (none), then "u" if unrated, then a result that is rated in its place.
// A postponed game's ends in "p".
"use strict";

const NONE = "??";
const words = byId("words").dataset;
const kinds = JSON.parse(byId("result-kinds").textContent);
const pending = (code) => code.startsWith(NONE);
const postponed = (code) => code.endsWith("p");
const awaited = (code) => pending(code) && !postponed(code);

function marks(code) {
  const ratedAs = kinds[code.slice(2)];
  return [postponed(code) && words.postponed, code[2] === "u" && words.notRated, ratedAs && fill(words.ratedAs, { result: ratedAs.label })];
}

function describe(code) {
  return [kinds[code.slice(0, 2)].label || (awaited(code) && words.none), ...marks(code)].filter(Boolean).join(", ");
}

class Game {
  saved = false; // from this page
  was = null; // the result that this replaced
  forfeits = []; // losers of whom the arbiter has yet to say whether they stay in
  reported = []; // the results that its players have sent, while these wait or disagree
  menuOpen = false;
  note = null;
  #noteKey = "[false,null,[]]";

  // `stored` is the server's {code, stamp}. `seen` lags behind it when another person's result arrives, so that typing
  // over that result is a conflict, however soon after its arrival.
  constructor(row, stored) {
    const { game: id, board } = row.dataset;
    Object.assign(this, { row, id, key: `game:${id}`, board, address: row.querySelector("a").href, stored, seen: stored });
  }

  get unsent() {
    return outbox.items.get(this.key);
  }

  get shown() {
    return this.unsent?.code ?? this.stored.code;
  }

  get players() {
    return [...this.row.querySelectorAll("bdi")].map((name) => name.textContent).join(" – ");
  }

  page(code) {
    return code ? `${this.address}&to=${encodeURIComponent(code)}` : this.address;
  }

  // `fresh` is this game's row as the server writes it now. Its number changes when the match gains or loses games.
  takePlaceOf(fresh) {
    this.board = this.row.dataset.board = this.row.cells[0].textContent = fresh.dataset.board;
    Object.assign(this.row, { id: fresh.id, className: fresh.className });
    fresh.replaceWith(this.row, this.note ?? "");
  }

  reveal(wanted = true) {
    for (const row of [this.row, this.note]) if (row) row.hidden = !wanted;
  }

  draw() {
    const { row, shown, unsent } = this;
    const result = shown.slice(0, 2);
    const buttons = [...row.querySelectorAll("button")];
    for (const button of buttons) {
      button.setAttribute("aria-pressed", button.value === result);
      button.classList.toggle("reported", !unsent && this.reported.includes(button.value));
    }
    const unusual = !pending(shown) && !buttons.some((button) => button.value === result);
    const more = row.querySelector("a");
    more.textContent = unusual ? kinds[result].label : "⋯";
    more.classList.toggle("chosen", unusual);

    let state = this.stored.code !== this.seen.code ? "arrived" : this.saved ? "saved" : "";
    if (this.reported.length) state = this.reported.length > 1 ? "disputed" : "reported";
    if (unsent) state = unsent.problem || outbox.trouble ? "unsaved" : "sending";
    const was = state === "saved" && this.was && fill(words.was, { result: describe(this.was) });
    row.dataset.state = state;
    row.lastElementChild.textContent = [words[state], was, ...marks(shown)].filter(Boolean).join(", ");
    this.#drawNote();
  }

  // The line under a board, for its menu, a conflict or a question. It is rebuilt only when it would differ.
  #drawNote() {
    const problem = this.unsent?.problem;
    const key = JSON.stringify([this.menuOpen && this.shown, problem, this.forfeits]);
    if (key === this.#noteKey) return;
    this.#noteKey = key;
    const parts = [this.menuOpen && this.#menu(), problem && this.#problem(), ...this.forfeits.map(Game.#question)];
    const focused = this.note?.contains(document.activeElement);
    this.note?.remove();
    this.note = null;
    if (parts.some(Boolean)) {
      this.note = Object.assign(document.createElement("tr"), { className: "note", hidden: this.row.hidden });
      this.note.dataset.game = this.id;
      Object.assign(this.note.insertCell(), { colSpan: 5 }).append(...parts.filter(Boolean));
      this.row.after(this.note);
    }
    if (focused) this.row.parentNode.querySelector("[aria-current]").focus({ preventScroll: true });
  }

  #menu() {
    const part = copy("menu");
    part.querySelector("[data-do=unrated]").setAttribute("aria-pressed", this.shown[2] === "u");
    const postpone = part.querySelector("[data-do=postpone]");
    postpone.setAttribute("aria-pressed", postponed(this.shown));
    postpone.hidden = !pending(this.shown);
    part.querySelector("a").href = this.page();
    return part;
  }

  #problem() {
    const { problem: kind, text, stored } = this.unsent.problem;
    const part = copy(kind === "conflict" ? "conflict" : "refused");
    part.querySelector("span").textContent = text;
    for (const button of part.querySelectorAll("button")) {
      button.textContent = fill(button.textContent, { stored: describe(stored?.code ?? NONE), mine: describe(this.shown) });
    }
    const link = part.querySelector("a");
    if (link) Object.assign(link, { href: this.page(this.shown), hidden: kind !== "earlier" });
    return part;
  }

  static #question({ player, name }) {
    const form = copy("forfeit");
    form.elements.player.value = player;
    form.querySelector("bdi").textContent = name;
    return form;
  }
}
