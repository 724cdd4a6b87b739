// Results on their way to the server. Each stays on this device, across reloads, until the server has answered for it.
"use strict";

class Outbox {
  static PATIENCE = 8000;
  static RETRY = 2000;

  // By game: {game, board, players, code, stamp, seen, problem}. `problem` waits for a person's decision.
  items = new Map();
  trouble = null; // why the last attempt failed: {kind: "offline" | "signedOut"} or {text}
  #busy = false;
  #timer = 0;

  // `onChange(item, answer)` is told of every step; `answer` is there once the result is saved.
  constructor({ url, token, shelf, round, onChange }) {
    Object.assign(this, { url, token, shelf, round, onChange });
    addEventListener("online", () => this.send());
  }

  // What earlier visits left unsent, in any round of the tournament.
  kept() {
    const keys = this.#storage((storage) => Object.keys(storage)) ?? [];
    return keys.filter((key) => key.startsWith(`${this.shelf}:`)).map((key) => JSON.parse(localStorage[key]));
  }

  put(item) {
    const stamp = Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
    const kept = { ...item, stamp, round: this.round, problem: null };
    this.items.set(item.game, kept);
    this.#keep(kept);
    this.onChange(kept);
    this.send();
  }

  drop({ game }) {
    this.items.delete(game);
    this.#storage((storage) => storage.removeItem(`${this.shelf}:${this.round}:${game}`));
  }

  // One at a time, so that results reach the server in the order in which they were typed.
  async send() {
    if (this.#busy) return;
    clearTimeout(this.#timer);
    this.#busy = true;
    for (let item; (item = [...this.items.values()].find((each) => !each.problem)); ) {
      const known = this.trouble;
      const answer = await this.#post(item);
      if (answer) this.#settle(item, answer);
      else {
        for (const each of known ? [item] : this.items.values()) this.onChange(each);
        this.#timer = setTimeout(() => this.send(), Outbox.RETRY);
        break;
      }
    }
    this.#busy = false;
  }

  async #post(item) {
    const { game, code, stamp, seen } = item;
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "X-CSRFToken": this.token },
        body: new URLSearchParams({ game, result: code, stamp, seen: seen.join(" ") }),
        redirect: "manual",
        signal: AbortSignal.timeout(Outbox.PATIENCE),
      });
      const type = response.headers.get("Content-Type") ?? "";
      if (type.startsWith("application/json")) {
        const answer = await response.json();
        this.trouble = null;
        return answer;
      }
      this.trouble = type.startsWith("text/plain") ? { text: await response.text() } : Outbox.troubleWith(response);
    } catch {
      this.trouble = { kind: "offline" };
    }
    return null;
  }

  static troubleWith({ type, status }) {
    return { kind: type === "opaqueredirect" || status === 403 ? "signedOut" : "offline" };
  }

  #settle(sent, answer) {
    const item = this.items.get(sent.game);
    if (item !== sent) return; // the game was typed again meanwhile
    if (answer.problem) item.problem = answer;
    else this.drop(item);
    this.onChange(item, answer.problem ? null : answer);
  }

  #keep(item) {
    this.#storage((storage) => storage.setItem(`${this.shelf}:${this.round}:${item.game}`, JSON.stringify(item)));
  }

  // A browser may refuse storage. Results are then still sent, and only a reload would lose the unsent ones.
  #storage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }
}
