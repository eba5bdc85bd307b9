const collator = new Intl.Collator(undefined, { numeric: true });
const RANKS = { missing: 1, fail: 2, error: 3, review: 4, pass: 5 };

function sortByColumn(header) {
  const table = header.closest("table"), body = table.tBodies[0];
  const direction = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentNode.cells) other.ariaSort = null;
  header.ariaSort = direction > 0 ? "ascending" : "descending";
  const getSortKey = cell => cell.className === "num" ? parseFloat(cell.textContent) : RANKS[cell.className] ?? cell.textContent;
  const rows = [...body.rows].map(row => [getSortKey(row.cells[header.cellIndex]), row]);
  rows.sort(([a], [b]) => direction * (typeof a === "number" ? a - b : collator.compare(a, b)));
  body.replaceChildren();  // moving rows one by one within a laid-out table is slow
  body.append(...rows.map(([, row]) => row));
}

// Cells hold no links of their own, which keeps the page small for thousands of students.
function openVerdict(cell) {
  const column = cell.closest("table").tHead.rows[1].cells[cell.cellIndex];
  location.href = `${cell.parentNode.querySelector("a").href}#${column.dataset.anchor}`;
}

async function copyCommand(button) {
  const command = button.previousElementSibling;
  getSelection().selectAllChildren(command);
  await navigator.clipboard.writeText(command.textContent);
  button.textContent = "Copied";
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".heat thead button")) sortByColumn(target.parentNode);
  else if (target.matches(".heat td") && target.className in RANKS) openVerdict(target);
  else if (target.matches(".command button")) copyCommand(target);
});

document.addEventListener("input", ({ target }) => {
  const normalizeName = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  for (const row of target.closest(".card").querySelectorAll("tbody tr"))
    row.hidden = !normalizeName(row.cells[0].textContent).includes(normalizeName(target.value));
});
