
// Makes each large table one tab stop. The arrow keys, Home and End move between its links.
const CONTROL = "a, button";

function setTabStop(table, control) {
  table.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  control?.setAttribute("tabindex", 0);
}

function controlsAhead(table, control, key) {
  const cell = control.closest("th, td");
  const row = [...cell.parentElement.querySelectorAll(CONTROL)];
  const column = [...table.rows].filter((each) => !each.hidden).map((each) =>
    each === cell.parentElement ? control : each.cells[cell.cellIndex]?.querySelector(CONTROL)).filter(Boolean);
  const line = { ArrowRight: row, ArrowLeft: row.toReversed(), ArrowDown: column, ArrowUp: column.toReversed() }[key];
  return line ? line.slice(line.indexOf(control) + 1) : { Home: column, End: column.toReversed() }[key];
}

for (const table of document.querySelectorAll(".matrix, .layers, .verdicts")) {
  for (const control of table.querySelectorAll(CONTROL)) control.tabIndex = -1;
  setTabStop(table, table.querySelector(CONTROL));
  table.addEventListener("focusin", ({ target }) => {
    setTabStop(table, target);
    // A browser does not scroll to a cell that is on screen but under a sticky heading.
    if (target.matches(":focus-visible")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  table.addEventListener("keydown", (event) => {
    const ahead = !event.altKey && !event.metaKey && controlsAhead(table, event.target, event.key);
    if (!ahead) return;
    event.preventDefault();
    ahead[0]?.focus();
  });
}

// A heading sticks to the nearest box that scrolls, so a table that fits is left to the window.
for (const table of document.querySelectorAll(".matrix")) {
  const box = table.parentElement;
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => box.classList.toggle("fits", table.offsetWidth <= box.offsetWidth)));
  observer.observe(table);
  observer.observe(box);
}
