// Scrolls each source listing to its first marked line, also when the element that contains it is opened.
function revealMarkedLines(container) {
  for (const listing of container.querySelectorAll(".source")) {
    if (listing.closest("details:not([open])")) continue; // measuring a hidden listing forces a slow layout
    const line = listing.querySelector(".faulty") ?? listing.querySelector(".printed");
    if (line) listing.scrollTop = line.offsetTop - listing.clientHeight / 3;
  }
}
document.addEventListener("toggle", ({ target }) => target.open && revealMarkedLines(target), true);
revealMarkedLines(document);
