
// Filters and lists the cases. The address holds the filters, so that any view can be shared.
const PAGE_SIZE = 30;
const FILTERS = ["q", "show", "backend", "dialect", "layer", "setting", "profile", "subject", "clause", "case"];
const byId = (id) => document.getElementById(id);
const form = byId("filters");
// These links move within the page, and keep the filters in the address.
const sectionLinks = [...document.querySelectorAll("nav a, .layers a")].map((anchor) => [anchor, anchor.hash.slice(1)]);
const settingNames = new Map(data.settings);
let matches = [];

for (const item of data.cases) {
  item.results = [...item.others, ...item.passes.map((column) => ({ column, word: "right" }))]
    .map((result) => ({ ...result, ...terms.get(result.word) }));
}

function addOptions(name, choices, labelOf = (choice) => choice) {
  for (const choice of new Set(choices)) form.elements[name].append(new Option(labelOf(choice), choice));
}
addOptions("backend", data.columns.map((column) => column.backend));
addOptions("dialect", data.columns.map((column) => column.dialect));
addOptions("layer", data.cases.flatMap((item) => Object.keys(item.layers)).sort());
addOptions("setting", settingNames.keys(), (setting) => settingNames.get(setting));
addOptions("profile", ["deploy"]);
addOptions("subject", data.cases.map((item) => item.subject));
addOptions("clause", clauses.keys());

function caseText(item) {
  return (item.text ??= [
    item.id, item.why, ...item.tags, ...item.clauses, ...item.clauses.map((id) => clauses.get(id).title),
    ...Object.keys(item.layers), ...Object.values(item.layers).flat().map((setting) => settingNames.get(setting)),
  ].join("\n").toLowerCase());
}

function resultText(result) {
  return (result.text ??= [
    columnName(result.column), result.word, result.outcome ?? "pass", result.actual, result.cause && causeText(result.cause),
  ].join("\n").toLowerCase());
}

// An outcome's name finds the results that have it, and not every text that mentions it.
function parseQuery(q) {
  const names = new RegExp(`(?<=^| )(${[...terms.keys()].join("|")})(?= |$)`, "g");
  const text = q.toLowerCase().replace(/\s+/g, " ");
  return { outcomes: text.match(names) ?? [], words: text.replace(names, "").split(" ").filter(Boolean) };
}

function uses(item, layer, setting) {
  return Object.entries(item.layers).some(([type, settings]) =>
    (!layer || type === layer) && (!setting || settings.includes(setting)));
}

// A fault that names no setting belongs to every row of its layer type.
function isTraced({ cause }, layer, setting) {
  return cause && (!layer || cause.layer === layer) && (!setting || !cause.when || cause.settings.includes(setting));
}

function matching({ q = "", show, backend, dialect, layer, setting, profile, subject, clause, case: ids }) {
  const { outcomes, words } = parseQuery(q);
  const columns = data.columns.map((column) =>
    (!backend || column.backend === backend) && (!dialect || column.dialect === dialect));
  // Words are matched for each result, so a message of a backend that is filtered out finds nothing.
  const wanted = (item, result) => columns[result.column] &&
    (!show || show === result.kind || (show === "short" && result.kind !== "pass") ||
      (show === "traced" && isTraced(result, layer, setting))) &&
    (!outcomes.length || outcomes.includes(result.word)) &&
    words.every((word) => caseText(item).includes(word) || resultText(result).includes(word));
  const kinds = Object.keys(SIGNS);
  const worst = (results) => Math.min(...results.map((result) => kinds.indexOf(result.kind)));
  return data.cases
    .filter((item) => (!ids || ids === item.id || ids.split(" ").includes(item.id)) &&
      (!subject || item.subject === subject) && (!clause || item.clauses.includes(clause)) &&
      (!profile || item.deploy) && (!(layer || setting) || uses(item, layer, setting)))
    .map((item) => ({ item, results: item.results.filter((result) => wanted(item, result)) }))
    .filter(({ results }) => results.length)
    .map((match) => ({ ...match, rank: worst(match.results) }))
    .sort((a, b) => a.rank - b.rank);
}

function showMore(openFirst) {
  const list = byId("list");
  const added = matches.slice(list.children.length, list.children.length + PAGE_SIZE)
    .map(({ item, results }, i) => caseElement(item, results, openFirst && i === 0));
  list.append(...added);
  const left = matches.length - list.children.length;
  byId("more").hidden = left === 0;
  byId("more").textContent = `Show ${Math.min(left, PAGE_SIZE)} more of ${left.toLocaleString("en")}`;
  return added;
}

function show(filters) {
  const filtered = Object.values(filters).some(Boolean);
  matches = matching(filters);
  for (const [anchor, at] of sectionLinks) anchor.href = filtered ? link({ ...filters, at }) : `#${at}`;
  byId("count").textContent = matches.length
    ? `${matches.length.toLocaleString("en")} of ${data.cases.length.toLocaleString("en")} cases, differences first.`
    : "No case matches.";
  byId("clear").hidden = !filtered;
  byId("clause").replaceChildren(...(clauses.has(filters.clause) ? [clauseCard(filters.clause)] : []));
  byId("list").replaceChildren();
  showMore(filtered && (!filters.q || matches.length === 1));
}

function followAddress() {
  const hasFilters = location.hash.includes("=");
  const { at, ...filters } = Object.fromEntries(new URLSearchParams(hasFilters ? location.hash.slice(1) : ""));
  for (const name of FILTERS) form.elements[name].value = filters[name] ?? "";
  show(filters);
  if (!hasFilters) return;
  const target = byId(at) ?? byId("cases");
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

form.oninput = () => {
  const chosen = FILTERS.map((name) => [name, form.elements[name].value]).filter(([, value]) => value);
  show(Object.fromEntries(chosen));
  history.replaceState(null, "", chosen.length ? link(chosen) : "#cases");
};
form.onsubmit = (event) => event.preventDefault();
byId("more").onclick = () => showMore(false)[0].firstChild.focus();
addEventListener("hashchange", followAddress);
addEventListener("click", (event) => {
  // A link to the current address raises no `hashchange`.
  if (event.target.closest("a")?.hash === location.hash) followAddress();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("[type=search]")) return;
  event.preventDefault();
  form.elements.q.focus();
});
followAddress();
