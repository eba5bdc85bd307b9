// `data-confirm` on a form asks before it is submitted. `data-busy` is its button's label until the response arrives.
const originalLabels = new Map();

document.addEventListener("submit", (event) => {
  const { confirm: question, busy: busyLabel } = event.target.dataset;
  const button = event.submitter;
  if (button?.ariaBusy || (question && !confirm(question))) event.preventDefault();
  if (event.defaultPrevented || !busyLabel || !button) return;
  originalLabels.set(button, button.textContent);
  button.textContent = busyLabel;
  button.ariaBusy = "true";
});

// The back-forward cache restores a page as it was left.
addEventListener("pageshow", () => {
  for (const [button, label] of originalLabels) Object.assign(button, { textContent: label, ariaBusy: null });
});
