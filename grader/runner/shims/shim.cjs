// Loaded before each JavaScript program: seeded and logged draws, virtual timers, and plain line input.
"use strict";
const fs = require("fs");
const Module = require("module");
const readline = require("readline");

const CHANNEL = 3, MAX_DRAW_COUNT = 5000, MAX_TICK_COUNT = 200, MAX_STACK_DEPTH = 200;
const ANSWER_MS = 1300; // each line of input advances the clock
const IDLE_TIMER_MS = 10_000; // a shorter delay paces output, and a longer one waits for the user
const root = process.env.HOME.replace(/tmp$/, "submission/");

function sendReport(fields) {
  fs.writeSync(CHANNEL, JSON.stringify(fields) + "\n");
}

/** Returns the student's frames in a stack trace, innermost first. */
function parseFrames(stack) {
  return String(stack).split("\n").flatMap((text) => {
    if (text.includes("file://")) text = decodeURIComponent(text);
    const [before, after] = text.split(root);
    const match = after && /^(.*?):(\d+)(?::(\d+))?\)?$/.exec(after);
    if (!match || match[1].includes("node_modules/")) return [];
    const name = /at (?:async )?(\S+) \(/.exec(before)?.[1];
    return [{ name, file: match[1], line: Number(match[2]), site: `${match[1]}:${match[2]}:${match[3] ?? 0}` }];
  });
}

/** Returns the sites of the current call chain, innermost first, with recursion folded. */
function getCallChain() {
  const limit = Error.stackTraceLimit, chain = [];
  Error.stackTraceLimit = MAX_STACK_DEPTH;
  for (const frame of parseFrames(new Error().stack).reverse()) {
    const index = frame.name ? chain.findIndex((outer) => outer.name === frame.name) : -1;
    chain.splice(index < 0 ? chain.length : index, chain.length, frame);
  }
  Error.stackTraceLimit = limit;
  return chain.map((frame) => frame.site).reverse();
}

// Draws
let entropy = BigInt(process.env.PLAYGRADE_SEED), drawCount = 0;
const rules = JSON.parse(process.env.PLAYGRADE_STEERING).map((rule) => ({ ...rule, useCount: 0 }));

function generateFraction() {
  entropy = BigInt.asUintN(64, entropy + 0x9e3779b97f4a7c15n); // SplitMix64
  let mixed = BigInt.asUintN(64, (entropy ^ (entropy >> 30n)) * 0xbf58476d1ce4e5b9n);
  mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
  return Number((mixed ^ (mixed >> 31n)) >> 11n) / 2 ** 53;
}

Math.random = function random() {
  let pick = generateFraction();
  if (drawCount >= MAX_DRAW_COUNT && !rules.length) return pick;
  const chain = getCallChain(), site = chain[0] ?? "";
  const rule = rules.find((rule) => (rule.site ?? site) === site && !rule.size);
  if (rule) {
    const requested = rule.picks[rule.repeat ? rule.useCount++ % rule.picks.length : rule.useCount++];
    if (typeof requested === "number" && requested >= 0 && requested < 1) pick = requested;
  }
  if (drawCount < MAX_DRAW_COUNT) {
    sendReport({ draws: [{ index: drawCount++, call: "random", site, size: 0, pick, stack: chain.join(" < ") }] });
  }
  return pick;
};

function randomInt(low, high) {
  return high === undefined ? randomInt(0, low) : low + Math.floor(Math.random() * (high - low));
}
// Loading crypto costs a tenth of Node's start-up, so the recipe says whether the program names it.
if (process.env.PLAYGRADE_CRYPTO) require("crypto").randomInt = randomInt;

// Timers fire in order, without delay. Each read advances the clock, so that a loop that polls it ends.
let now = Number(process.env.PLAYGRADE_NOW), timers = [], isTimerScheduled = false, timerCount = 0;
const interfaces = new Set(); // the open readline interfaces

globalThis.Date = new Proxy(Date, {
  construct: (real, args, target) => Reflect.construct(real, args.length ? args : [++now], target),
  apply: (real) => new real(++now).toString(),
  get: (real, name) => (name === "now" ? () => ++now : real[name]),
});

/** The clock stands still while the program waits for an answer, so an idle timeout does not fire at a prompt. */
function isHeld(timer) {
  if (timer.due <= now) return false;
  if (!timer.isReferenced) return true;
  const open = [...interfaces];
  if (open.some(hasPendingQuestion)) return true;
  const isListening = open.length ? open.some((lines) => lines.listenerCount("line")) : isStdinListening();
  return isListening && (timer.delay >= IDLE_TIMER_MS || timer.isInterval);
}

function hasPendingQuestion(lines) {
  return Object.getOwnPropertySymbols(lines).some((key) => key.description === "_questionCallback" && lines[key]);
}

let isStdinListening = () => false;
const { get: getStdin } = Object.getOwnPropertyDescriptor(process, "stdin");
Object.defineProperty(process, "stdin", {
  configurable: true,
  get() {
    const stdin = getStdin.call(process);
    Object.defineProperty(process, "stdin", { value: stdin, configurable: true });
    isStdinListening = () => stdin.readableFlowing && stdin.listenerCount("data") > 0;
    stdin.on("pause", scheduleNextTimer).on("end", scheduleNextTimer);
    const push = stdin.push;
    stdin.push = (...args) => (finishInput(), push.apply(stdin, args));
    return stdin;
  },
});

function finishInput() {
  now += ANSWER_MS;
  scheduleNextTimer();
}

function scheduleNextTimer() {
  if (isTimerScheduled || !timers.length) return;
  isTimerScheduled = true;
  setImmediate(() => {
    isTimerScheduled = false;
    const next = timers.sort((a, b) => a.due - b.due).find((timer) => !isHeld(timer));
    if (!next) return;
    timers.splice(timers.indexOf(next), 1);
    now = Math.max(now, next.due);
    if (next.isInterval && ++next.tickCount < MAX_TICK_COUNT) next.refresh(); // one that is never cleared stops in the end
    scheduleNextTimer();
    next.callback();
  });
}

class Timer {
  id = ++timerCount;
  isReferenced = true;
  tickCount = 0;

  constructor(callback, delay, isInterval) {
    Object.assign(this, { callback, delay: Math.max(Number(delay) || 0, 1), isInterval });
    this.refresh();
  }

  refresh() {
    clearTimeout(this);
    this.due = now + this.delay;
    timers.push(this);
    scheduleNextTimer();
    return this;
  }

  ref() { this.isReferenced = true; return this; }
  unref() { this.isReferenced = false; return this; }
  hasRef() { return this.isReferenced; }
  [Symbol.toPrimitive]() { return this.id; }
}

for (const name of ["Timeout", "Interval"]) {
  globalThis["set" + name] = (callback, delay, ...args) => new Timer(() => callback(...args), delay, name === "Interval");
  globalThis["clear" + name] = (timer) => { timers = timers.filter((other) => other.id !== Number(timer)); };
}
const sleep = (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value));
setTimeout[Symbol.for("nodejs.util.promisify.custom")] = require("timers/promises").setTimeout = sleep;

// Input: readline would otherwise edit lines itself, and echo them.
for (const library of [readline, require("readline/promises")]) {
  const createInterface = library.createInterface;
  library.createInterface = (input, output) => {
    const lines = createInterface({ ...(input.input ? input : { input, output }), terminal: false });
    if (!lines.input.isTTY) return lines;
    interfaces.add(lines);
    return lines.once("close", () => (interfaces.delete(lines), scheduleNextTimer()));
  };
}
const readFile = fs.readFileSync; // where a run is another user, its terminal cannot be reopened by name
fs.readFileSync = (file, ...more) => readFile(file === "/dev/stdin" ? 0 : file, ...more);
Module.syncBuiltinESMExports();

// A browser's dialogs, which the replacements of prompt-sync and readline-sync use too.
function ask(question = "") {
  process.stdout.write(String(question));
  const buffer = Buffer.alloc(4096), chunks = [], terminal = fs.openSync("/dev/tty", "r");
  for (;;) {
    sendReport({ event: "input" });
    const byteCount = fs.readSync(terminal, buffer); // one line at most
    if (!byteCount) break;
    chunks.push(Buffer.from(buffer.subarray(0, byteCount)));
    if (buffer[byteCount - 1] === 10) break;
  }
  fs.closeSync(terminal);
  finishInput();
  return chunks.length ? Buffer.concat(chunks).toString().replace(/\n$/, "") : null;
}
globalThis[Symbol.for("ask")] = ask;
globalThis.prompt = (question = "") => ask(question + " ");
globalThis.confirm = (question = "") => /^(y|ok)/i.test(ask(question + " (y/n) ") ?? "");
globalThis.alert = (message = "") => console.log(String(message));
globalThis.window = globalThis;

process.on("uncaughtException", (error) => {
  if (process.listenerCount("uncaughtException") > 1) return;
  const { file = "", line = 0 } = parseFrames(error?.stack)[0] ?? {};
  const missing = /MODULE_NOT_FOUND/.test(error?.code) && /'([^./][^']*)'/.exec(error.message);
  const isCompileError = error instanceof SyntaxError && !/JSON|RegExp|regular/.test(error.stack);
  const cause = isCompileError ? "compile" : String(error?.name ?? "Error");
  const detail = String(error).split("\n")[0].replaceAll(root, "").slice(0, 500);
  const browser = /^document is not defined|^window\.\w+ is not a function/.test(error?.message) ? "browser" : "";
  sendReport({ crash: { cause, detail, file, line, module: missing ? missing[1] : browser } });
  process.exit(1);
});
