// Adds line numbers, indentation keys and an error line to each `.editor` of code_editor.html.
const INDENT = "    ";

// execCommand is deprecated, but it is the only way to edit a textarea and keep its undo history.
function replaceRange(textarea, start, end, text) {
  textarea.setSelectionRange(start, end);
  if (text || start < end) document.execCommand(text ? "insertText" : "delete", false, text);
}

function findLineStart(text, offset) {
  return offset ? text.lastIndexOf("\n", offset - 1) + 1 : 0;
}

function changeIndentation(textarea, isDedent) {
  const { value, selectionStart, selectionEnd } = textarea;
  const indent = /^\t/m.test(value) ? "\t" : INDENT; // Python rejects a mixture
  const isCollapsed = selectionStart === selectionEnd;
  if (isCollapsed && !isDedent) return replaceRange(textarea, selectionStart, selectionEnd, indent);
  const start = findLineStart(value, selectionStart);
  const end = `${value}\n`.indexOf("\n", isCollapsed ? selectionEnd : selectionEnd - 1);
  const before = value.slice(start, end);
  const after = isDedent ? before.replace(/^(\t| {1,4})/gm, "") : before.replace(/^(?=.)/gm, indent);
  if (after === before) return;
  replaceRange(textarea, start, end, after);
  const caret = Math.max(start, selectionStart + after.length - before.length);
  textarea.setSelectionRange(...(isCollapsed ? [caret, caret] : [start, start + after.length]));
}

function insertNewline(textarea) {
  const { value, selectionStart, selectionEnd } = textarea;
  const indentation = value.slice(findLineStart(value, selectionStart), selectionStart).match(/^[ \t]*/)[0];
  replaceRange(textarea, selectionStart, selectionEnd, `\n${indentation}`);
}

function setUpEditor(editor) {
  const textarea = editor.querySelector("textarea");
  const gutter = editor.querySelector(".gutter");
  const { lineHeight, paddingTop } = getComputedStyle(textarea);
  const errorLine = Number(editor.dataset.errorLine);
  const errorTop = parseFloat(paddingTop) + (errorLine - 1) * parseFloat(lineHeight);
  const marker = Object.assign(document.createElement("div"), { className: "error-line" });
  let isTabReleased = false;
  let lineCount = 0;

  function updateGutter() {
    const previousCount = lineCount;
    lineCount = textarea.value.split("\n").length;
    if (lineCount !== previousCount) gutter.textContent = Array.from({ length: lineCount }, (_, i) => i + 1).join("\n");
    gutter.style.translate = marker.style.translate = `0 ${-textarea.scrollTop}px`;
    if (previousCount && lineCount !== previousCount) marker.remove(); // it may now cover another line
  }

  function revealErrorLine() {
    const offset = textarea.value.split("\n", errorLine - 1).reduce((sum, line) => sum + line.length + 1, 0);
    textarea.setSelectionRange(offset, offset);
    textarea.scrollTop = errorTop - textarea.clientHeight / 2;
  }

  textarea.addEventListener("input", updateGutter);
  textarea.addEventListener("scroll", updateGutter);
  textarea.addEventListener("blur", () => (isTabReleased = false));
  textarea.addEventListener("keydown", (event) => {
    if (event.isComposing || event.altKey || event.key === "Shift") return;
    const hasModifier = event.ctrlKey || event.metaKey;
    const wasTabReleased = isTabReleased;
    isTabReleased = event.key === "Escape";
    if (event.key === "Enter" && hasModifier) textarea.form.querySelector("button.primary").click();
    else if (event.key === "Enter") insertNewline(textarea);
    else if (event.key === "Tab" && !hasModifier && !wasTabReleased) changeIndentation(textarea, event.shiftKey);
    else return;
    event.preventDefault();
  });
  if (errorLine) {
    marker.style.top = `${errorTop}px`;
    editor.append(marker);
    revealErrorLine();
    document.querySelector(`[data-editor="${textarea.id}"]`).addEventListener("click", () => {
      textarea.focus();
      revealErrorLine();
    });
  }
  updateGutter();
}

document.querySelectorAll(".editor").forEach(setUpEditor);
