// Reloads the element that has `data-refresh-ms` at that interval.
const SELECTOR = "[data-refresh-ms]";

// Updating nodes in place keeps the scroll positions, focus and selection that replacing them would reset.
function patchNode(node, source) {
  if (node.isEqualNode(source)) return;
  if (node.nodeName !== source.nodeName || node.nodeType !== Node.ELEMENT_NODE) return node.replaceWith(source);
  for (const name of node.getAttributeNames()) if (!source.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of source.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  const children = [...node.childNodes];
  const sourceChildren = [...source.childNodes];
  sourceChildren.forEach((child, index) => (children[index] ? patchNode(children[index], child) : node.append(child)));
  for (const child of children.slice(sourceChildren.length)) child.remove();
}

async function refreshElement(element) {
  try {
    const response = document.hidden ? null : await fetch(location.href);
    if (response?.ok) {
      patchNode(element, new DOMParser().parseFromString(await response.text(), "text/html").querySelector(SELECTOR));
    }
  } catch {
    // The server may be restarting; the next attempt retries.
  }
  scheduleRefresh(element);
}

function scheduleRefresh(element) {
  setTimeout(refreshElement, element.dataset.refreshMs, element);
}

document.querySelectorAll(SELECTOR).forEach(scheduleRefresh);
