// Accepts files and directories dropped anywhere on the page, and checks the size limits before uploading.
const IGNORED_NAME = /^(\..*|__pycache__|node_modules|venv)$/;
const input = document.querySelector("input[type=file]");
const selection = document.querySelector("#selection");

function showSelection() {
  const files = [...input.files];
  const { maxBytes, maxCount, tooLarge } = input.dataset;
  const isTooLarge = files.length > maxCount || files.reduce((sum, file) => sum + file.size, 0) > maxBytes;
  input.setCustomValidity(isTooLarge ? tooLarge : "");
  selection.firstChild.className = isTooLarge ? "note fail" : "";
  selection.firstChild.textContent = isTooLarge ? tooLarge : `To check: ${files.map((file) => file.name).join(", ")}`;
  selection.hidden = !files.length;
  for (const element of document.querySelectorAll("#paste, #language")) element.hidden = files.length > 0;
}

async function addEntry(entry, transfer) {
  if (IGNORED_NAME.test(entry.name) || transfer.files.length > input.dataset.maxCount) return;
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    transfer.items.add(new File([file], entry.fullPath.slice(1)));
    return;
  }
  const reader = entry.createReader();
  for (let children; (children = await new Promise((resolve) => reader.readEntries(resolve))).length; )
    for (const child of children) await addEntry(child, transfer);
}

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", async (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  const transfer = new DataTransfer();
  // The items expire when this handler first awaits, so they are read at once.
  const items = [...event.dataTransfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  for (const [entry, file] of items) {
    if (entry?.isDirectory) await addEntry(entry, transfer);
    else if (file) transfer.items.add(file);
  }
  input.files = transfer.files;
  showSelection();
  input.form.querySelector("button.primary").focus();
});
input.addEventListener("change", showSelection);
selection.querySelector("button").addEventListener("click", () => {
  input.value = "";
  showSelection();
  input.focus();
});
addEventListener("pageshow", showSelection);
