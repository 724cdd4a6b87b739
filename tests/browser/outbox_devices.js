// Runs the real outbox.js in Node, once for each device of test_outbox_model.py.
// Each line of input is a command. Each line of output tells what the device's outbox holds, and what it has just sent.
"use strict";

const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const vm = require("node:vm");

const script = new vm.Script(`${readFileSync(process.argv[2], "utf8")}; Outbox`);

class Storage {
  getItem(key) { return this[key] ?? null; }
  setItem(key, text) { this[key] = text; }
  removeItem(key) { delete this[key]; }
}

class Device {
  storage = new Storage();
  sent = [];
  saved = [];

  reload() {
    const fetch = (_url, { body }) => {
      this.sent.push(Object.fromEntries(body));
      return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
    };
    const idle = () => {};
    const timers = { setTimeout: idle, clearTimeout: idle, addEventListener: idle };
    const Outbox = script.runInNewContext({ ...timers, fetch, crypto, URLSearchParams, AbortController, localStorage: this.storage });
    this.outbox = new Outbox({ base: "", token: "", shelf: "unsent:" });
    this.outbox.listen((item, answer) => answer && this.saved.push(item.stamp));
    this.outbox.send();
  }

  put(change) { this.outbox.put(change); }
  insist(key) { this.outbox.insist(this.outbox.items.get(key)); }
  drop(key) { this.outbox.drop(this.outbox.items.get(key)); }
  retry() { this.outbox.send(); }
  cut() { this.waiting.reject(new Error("No connection")); }
  answer(json) { this.waiting.resolve({ headers: new Map([["Content-Type", "application/json"]]), json: async () => json }); }
}

const devices = {};
createInterface({ input: process.stdin }).on("line", (line) => {
  const [name, command, argument] = JSON.parse(line);
  const device = (devices[name] ??= new Device());
  device[command](argument);
  setImmediate(() => {
    const items = Object.fromEntries(device.outbox.items);
    console.log(JSON.stringify({ items, sent: device.sent.splice(0), saved: device.saved.splice(0) }));
  });
});
