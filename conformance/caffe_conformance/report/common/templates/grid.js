
// Makes each large table one tab stop. The arrow keys, Home and End move between its cells.
const CONTROL = "a, button";

function setTabStop(table, control) {
  table.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  control?.setAttribute("tabindex", 0);
}

function cellsAhead(table, cell, key) {
  const row = [...cell.parentElement.cells];
  const column = [...table.rows].filter((each) => !each.hidden).map((each) => each.cells[cell.cellIndex]);
  const after = (cells) => cells.slice(cells.indexOf(cell) + 1);
  const line = { ArrowRight: row, ArrowLeft: row.toReversed(), ArrowDown: column, ArrowUp: column.toReversed() }[key];
  return line ? after(line) : { Home: column, End: column.toReversed() }[key];
}

for (const table of document.querySelectorAll(".matrix, .layers")) {
  for (const control of table.querySelectorAll(CONTROL)) control.tabIndex = -1;
  setTabStop(table, table.querySelector(CONTROL));
  table.addEventListener("focusin", ({ target }) => {
    setTabStop(table, target);
    // A browser does not scroll to a cell that is on screen but under a sticky heading.
    if (target.matches(":focus-visible")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  table.addEventListener("keydown", (event) => {
    const cells = !event.altKey && !event.metaKey && cellsAhead(table, event.target.closest("th, td"), event.key);
    if (!cells) return;
    event.preventDefault();
    cells.find((cell) => cell?.querySelector(CONTROL))?.querySelector(CONTROL).focus();
  });
}
