// The item page: Enter in the decision form, loading traced code, and playing the program.
const TRACE_DELAY_MS = 200; // an item that is decided at once needs no replay
const END_OF_INPUT = "\x04";
const decisionForm = document.querySelector("#decision");
const listings = document.querySelector(".listings");
const playForm = document.querySelector("#play");

decisionForm.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  if (event.target.name === "comment") event.target.blur();
  else document.querySelector(`button[value="${event.shiftKey ? "points group" : "points"}"]`)?.click();
});

async function loadTracedCode() {
  const response = await fetch(listings.dataset.sourceUrl);
  if (response.status === 200) listings.innerHTML = await response.text();
}

function setUpPlayer() {
  const output = playForm.querySelector("#play-output");
  const input = playForm.querySelector("input:not([type=hidden])");
  let start, lines, latestRequest;

  async function runProgram() {
    const body = new URLSearchParams([["csrf", playForm.csrf.value], ["start", start], ...lines.map((line) => ["line", line])]);
    const request = (latestRequest = fetch(playForm.action, { method: "POST", body, headers: { Accept: "text/plain" } }));
    const response = await request.catch(() => new Response("The review app is not running.", { status: 503 }));
    const text = await response.text();
    if (request !== latestRequest) return;
    if (response.ok) output.innerHTML = text;
    else output.replaceChildren(Object.assign(document.createElement("p"), { className: "note fail", textContent: text }));
    const { prompt, suggestedLine } = output.firstElementChild.dataset;
    input.readOnly = !prompt; // it keeps the focus, so that further typing cannot act as a decision
    input.placeholder = prompt || "Press Esc to leave";
    if (suggestedLine && !input.value) {
      input.value = suggestedLine;
      input.select();
    }
  }

  function sendLine(line) {
    if (input.readOnly) return;
    lines.push(line);
    input.value = "";
    input.focus();
    runProgram();
  }

  for (const button of document.querySelectorAll("[data-play]")) {
    button.addEventListener("click", () => {
      [start, lines] = [button.dataset.play, []];
      output.textContent = "Starting…";
      playForm.hidden = input.readOnly = false;
      input.value = "";
      input.focus(); // at once, or an answer typed early would act as shortcuts
      runProgram();
    });
  }
  playForm.addEventListener("submit", (event) => {
    event.preventDefault();
    sendLine(input.value);
  });
  playForm.querySelector("#end-input").addEventListener("click", () => sendLine(END_OF_INPUT));
}

if (listings.dataset.sourceUrl) setTimeout(() => loadTracedCode().catch(() => {}), TRACE_DELAY_MS);
if (playForm) setUpPlayer();
