
// Opens a layer type's row into its settings. Without this script, every setting is shown.
const typeButtons = [...document.querySelectorAll(".support button")];
const allSettings = document.getElementById("all-settings");

function expand(button, open) {
  button.setAttribute("aria-expanded", open);
  for (const row of button.closest("tbody").querySelectorAll(".setting")) row.hidden = !open;
}

for (const button of typeButtons) {
  expand(button, false);
  button.onclick = () => expand(button, button.ariaExpanded !== "true");
}
if (allSettings) {
  let open = false;
  allSettings.hidden = false;
  allSettings.onclick = () => {
    open = !open;
    for (const button of typeButtons) expand(button, open);
    allSettings.textContent = `${open ? "Hide" : "Show"} all settings`;
    for (const table of document.querySelectorAll(".support")) setTabStop(table, table.querySelector(CONTROL));
  };
}
