{
  const [search, marked, matches] = ["class-search", "marked", "matches"].map((id) => document.getElementById(id));
  const rows = Array.from(document.getElementById("tree").children, (element) => ({
    element,
    depth: Number(element.style.getPropertyValue("--depth")),
    text: element.textContent.toLowerCase(),
  })).reverse();

  // Bottom up, so that a match can keep its superclasses in view.
  function filter() {
    const wanted = search.value.trim().toLowerCase();
    let count = 0;
    let shownDepth = 0;
    for (const { element, depth, text } of rows) {
      const isMatch = text.includes(wanted) && (!marked.checked || element.classList.contains("marked"));
      const isShown = isMatch || depth < shownDepth;
      element.hidden = !isShown;
      element.classList.toggle("context", !isMatch);
      if (isShown) shownDepth = depth;
      if (isMatch) count += 1;
    }
    matches.textContent = `${count} of ${rows.length}`;
  }

  search.addEventListener("input", filter);
  marked.addEventListener("input", filter);
  search.value = new URLSearchParams(location.hash.slice(1)).get("search") ?? "";
  filter();
}
