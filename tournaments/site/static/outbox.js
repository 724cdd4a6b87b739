// Changes on their way to the server: results, check-in ticks and byes.
// Each stays on this device, across pages and reloads, until the server has saved it or a person has dropped it.
//
// An item is {key, path, fields, code, label, page, seen, stamp, at, problem}:
// - `key` says what it changes, such as "game:17". A newer item with the same key takes its place.
// - `fields` are posted to `path`. `code`, `label` and `page` say what to show for it, and where it was made.
// - `seen` lists the stamps of all that it may replace: what the person saw, and their own earlier attempts.
//   The server compares them with what is stored. It answers {stored, replaced}, or {problem, text, stored}.
// - `problem` is such an answer, and waits for a person's decision.
"use strict";

class Outbox {
  static PATIENCE = 8000;
  static RETRY = 2000;

  items = new Map();
  trouble = null; // why the last attempt failed: {kind: "offline" | "signedOut"} or {text}
  #listeners = [];
  #onShelf = new Set(); // the keys of the items that the browser agreed to store
  #sending = null;
  #timer = 0;

  constructor({ base, token, shelf }) {
    Object.assign(this, { base, token, shelf });
    this.#read();
    addEventListener("online", () => this.send());
    addEventListener("storage", () => this.catchUp());
  }

  // A request that gives up after a while, and does not follow the redirect to the sign-in page.
  static fetch(url, options = {}) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), Outbox.PATIENCE);
    return fetch(url, { ...options, redirect: "manual", signal: patience.signal });
  }

  static troubleWith({ type, status }) {
    return { kind: type === "opaqueredirect" || status === 403 ? "signedOut" : "offline" };
  }

  // `listener(item, answer)` is told of every step. `answer` is there once the item is saved.
  listen(listener) {
    this.#listeners.push(listener);
  }

  // `saw` is the stamp of what the page showed as stored. Where it showed an unsent item instead, that item's list holds.
  put({ saw, ...change }) {
    const earlier = this.items.get(change.key);
    this.#add({ ...change, seen: earlier ? [...earlier.seen, earlier.stamp] : [saw] });
  }

  // After a conflict: the person has now seen what is stored, and replaces it.
  insist(item) {
    this.#add({ ...item, seen: [item.problem.stored.stamp] });
  }

  // After a question: the person accepts the consequences that it named.
  agree(item) {
    this.#add({ ...item, fields: { ...item.fields, confirmed: item.problem.key } });
  }

  drop(item) {
    this.#remove(item);
    this.#tell(item);
  }

  // The device's other tabs share the shelf, and may have added, sent or dropped items.
  catchUp() {
    for (const item of this.#read()) this.#tell(item);
    return this.send();
  }

  // Resolves when all that can be sent now has been answered.
  send() {
    return (this.#sending ??= this.#sendAll());
  }

  #add(change) {
    const digits = crypto.getRandomValues(new Uint8Array(8));
    const stamp = Array.from(digits, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const item = { ...change, stamp, at: Date.now(), problem: null };
    this.items.set(item.key, item);
    this.#keep(item);
    this.#tell(item);
    this.send();
  }

  // One at a time, so that changes reach the server in the order in which they were made.
  async #sendAll() {
    clearTimeout(this.#timer);
    await null; // so that `send` has noted this run before it can end
    for (let item; (item = [...this.items.values()].find((each) => !each.problem)); ) {
      const known = this.trouble;
      const answer = await this.#post(item);
      for (const each of Boolean(known) === Boolean(this.trouble) ? [item] : this.items.values()) this.#tell(each);
      if (!answer) {
        this.#timer = setTimeout(() => this.send(), Outbox.RETRY);
        break;
      }
      this.#settle(item, answer);
    }
    this.#sending = null;
  }

  async #post({ path, fields, seen, stamp }) {
    try {
      const body = new URLSearchParams({ ...fields, stamp, seen: seen.join(" ") });
      const response = await Outbox.fetch(this.base + path, { method: "POST", headers: { "X-CSRFToken": this.token }, body });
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

  #settle(sent, answer) {
    const item = this.items.get(sent.key);
    if (item?.stamp === sent.stamp) {
      if (answer.problem) item.problem = answer;
      else this.#remove(item);
      this.#tell(item, answer.problem ? null : answer);
    } else if (item && !answer.problem && answer.replaced !== answer.stored.code) {
      // It was changed again meanwhile, and the server says that what it now holds is this device's own.
      item.seen.push(answer.stored.stamp);
      this.#keep(item);
    }
  }

  #tell(item, answer) {
    for (const listener of this.#listeners) listener(item, answer);
  }

  // Brings `items` into line with the shelf, and returns those that came or went.
  #read() {
    const keys = Outbox.#storage((storage) => Object.keys(storage).filter((key) => key.startsWith(this.shelf))) ?? [];
    const kept = keys.map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean).sort((a, b) => a.at - b.at);
    const now = new Set(kept.map(({ key }) => key));
    const gone = [...this.items.values()].filter(({ key }) => this.#onShelf.has(key) && !now.has(key));
    const fresh = kept.filter(({ key, stamp }) => this.items.get(key)?.stamp !== stamp);
    for (const { key } of gone) this.items.delete(key);
    for (const item of fresh) this.items.set(item.key, item);
    this.#onShelf = now;
    return [...gone, ...fresh];
  }

  // A problem is not kept: the next page asks the server again, since it may have gone away.
  #keep(item) {
    const text = JSON.stringify({ ...item, problem: null });
    if (Outbox.#storage((storage) => storage.setItem(this.shelf + item.key, text)) === null) this.#unshelve(item);
    else this.#onShelf.add(item.key);
  }

  #remove(item) {
    this.items.delete(item.key);
    this.#unshelve(item);
  }

  #unshelve({ key }) {
    this.#onShelf.delete(key);
    Outbox.#storage((storage) => storage.removeItem(this.shelf + key));
  }

  // A browser may refuse storage. Changes are then still sent, and only leaving the page would lose the unsent ones.
  static #storage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }
}
