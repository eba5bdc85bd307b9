// Keyboard shortcuts. A key activates the element whose `data-key` it is; J and K also move between `data-row` links.
let isSubmitting = false;

function moveRowFocus(offset) {
  const rows = [...document.querySelectorAll("[data-row]")];
  rows[Math.max(0, rows.indexOf(document.activeElement) + offset)]?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.defaultPrevented) return;
  if (event.target.matches("input:not([type=checkbox]), textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // Only Shift selects an uppercase shortcut: Caps Lock must not turn one decision into a group's.
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const element = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key);
  const points = document.querySelector("#decision [name=points]");
  if (element) {
    event.preventDefault();
    if (event.repeat || isSubmitting) return;
    if (element.matches("input")) element.focus();
    else element.click();
    if (key === "g") document.querySelector("#group input").focus({ preventScroll: true });
  } else if (key === "j" || key === "k") {
    moveRowFocus(key === "j" ? 1 : -1);
  } else if (points && /^\d$/.test(key)) {
    event.preventDefault();
    points.value = key;
    points.focus();
  }
});

// A second decision before the next page loads would be refused as a conflict.
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (isSubmitting) event.preventDefault();
  isSubmitting = true;
  setTimeout(() => (isSubmitting = false), 3000);
});
addEventListener("pageshow", () => (isSubmitting = false));
