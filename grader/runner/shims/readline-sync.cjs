// Replaces the commonly used part of the readline-sync package. Any other part is reported as a missing module.
const defaults = { limit: [], limitMessage: "Input another, please.$<( [)limit(])>", defaultInput: "", prompt: "> " };

const toArray = (value) => [value ?? []].flat(Infinity);
const readLine = (question) => globalThis[Symbol.for("ask")](question) ?? process.exit(1);

function isMatch(answer, conditions, options) {
  const normalize = (text) => (options.caseSensitive ? String(text) : String(text).toLowerCase());
  return toArray(conditions).some((condition) => {
    if (condition instanceof RegExp) return condition.test(answer);
    return typeof condition === "function" ? condition(answer) : normalize(condition) === normalize(answer);
  });
}

function fillPlaceholders(template, options, lastInput = "") {
  const limit = toArray(options.limit).filter((value) => ["string", "number"].includes(typeof value));
  const values = { limit: limit.join(limit.length > 2 ? ", " : "/"), lastInput, defaultInput: options.defaultInput };
  return String(template).replace(/\$<(?:\((.*?)\))?(\w+)(?:\((.*?)\))?>/g, (_, before = "", name, after = "") =>
    values[name] ? before + values[name] + after : "");
}

function question(query = "", ownOptions = {}) {
  const options = { ...defaults, ...ownOptions };
  for (;;) {
    const line = readLine(fillPlaceholders(query, options));
    const answer = (options.keepWhitespace ? line : line.trim()) || String(options.defaultInput);
    if (!toArray(options.limit).length || isMatch(answer, options.limit, options)) {
      if (isMatch(answer, options.trueValue, options)) return true;
      return isMatch(answer, options.falseValue, options) ? false : answer;
    }
    if (options.limitMessage) console.log(fillPlaceholders(options.limitMessage, options, answer));
  }
}

/** A key is the first character of a line. `limit` lists the keys, with ranges such as $<1-5>. */
function keyIn(query = "", options = {}) {
  const characterClass = toArray(options.limit).join("").replace(/[\\\]^]/g, "\\$&").replace(/\$[<{](.-.)[>}]/g, "$1");
  const pattern = new RegExp(characterClass ? `^[${characterClass}]` : "", options.caseSensitive ? "" : "i");
  const key = question(query, { limit: pattern, limitMessage: "" }).slice(0, 1);
  if (isMatch(key, options.trueValue, options)) return true;
  return isMatch(key, options.falseValue, options) ? false : key;
}

const makeNumberQuestion = (parse) => (query, options) =>
  parse(question(query, { limitMessage: "Input valid number, please.", ...options, limit: (text) => !isNaN(parse(text)) }));

const makeYesNoQuestion = (limit) => (query = "Are you sure?", options = {}) => {
  const guide = options.guide === false ? query : `${query.replace(/\s*:?\s*$/, "")} [y/n]: `;
  return keyIn(guide, { limit, trueValue: "y", falseValue: "n" });
};

function keyInSelect(items, query = "Choose one from list", options = {}) {
  const keys = items.map((_, index) => (index + 1).toString(36)).concat(options.cancel === false ? [] : ["0"]);
  const cancel = typeof options.cancel === "string" ? options.cancel : "CANCEL";
  console.log(["", ...keys.map((key, index) => `[${key}] ${items[index] ?? cancel}`), ""].join("\n"));
  return parseInt(keyIn(`${query.replace(/\s*:?\s*$/, "")} [${keys.join(", ")}]: `, { limit: keys }), 36) - 1;
}

exports.question = question;
exports.prompt = (options = {}) => question(options.prompt ?? defaults.prompt, options);
exports.promptLoop = (handleLine, options) => { while (!handleLine(exports.prompt(options))); };
exports.questionInt = makeNumberQuestion((text) => parseInt(text, 10));
exports.questionFloat = makeNumberQuestion(parseFloat);
exports.keyIn = keyIn;
exports.keyInPause = (query = "Continue...") => void readLine(`${query.trimEnd()} (Hit any key)`);
exports.keyInYN = makeYesNoQuestion("");
exports.keyInYNStrict = makeYesNoQuestion("yn");
exports.keyInSelect = keyInSelect;
exports.setDefaultOptions = (options) => Object.assign(defaults, options);

const UNSUPPORTED = "questionEMail questionEmail questionNewPassword questionPath promptCL promptCLLoop promptSimShell";
for (const name of `${UNSUPPORTED} setPrompt setPrint setEncoding setMask setBufferSize getRawInput`.split(" ")) {
  exports[name] = () => {
    throw Object.assign(new Error("Cannot find module 'readline-sync'"), { code: "MODULE_NOT_FOUND" });
  };
}
