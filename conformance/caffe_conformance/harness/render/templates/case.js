// Lays out one case. Text enters the page only through `append`, which never parses it.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const clauses = new Map(data.clauses.map((clause) => [clause.id, clause]));
const terms = new Map(data.terms.map((term) => [term.word, term]));
const SIGNS = { changed: "≠", missing: "○", lenient: "!", unspecified: "?", pass: "✓" };

function el(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), attributes);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const link = (filters) => `#${new URLSearchParams(filters)}`.replaceAll("%2F", "/");
const prose = (text) => text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? el("code", {}, part) : part));
const shape = (sizes) => sizes.join("×") || "scalar";
const heading = (text) => el("h4", {}, text);
const muted = (...text) => el("p.muted", {}, text);
const values = (rows) => el("div.scroll", {}, el("table.values", {}, rows));
const pill = ({ kind, word }, ...more) => el(`span.pill.${kind}`, {}, `${SIGNS[kind]} ${word}`, more);
const causeText = ({ layer, when }) => `Traced to: ${layer}${when && ` (${when})`}.`;
const columnName = (number) => `${data.columns[number].backend} as ${data.columns[number].dialect}`;

function clauseCard(id) {
  const clause = clauses.get(id);
  return el("div.clause", {},
    el("p", {}, el("a", { href: link({ clause: id }) }, id), ` ${clause.number} `, el("b", {}, clause.title)),
    el("p", {}, prose(clause.text)),
    (clause.sources ?? []).map((source) => el("small", {}, source)));
}

function scoreRow(row, classCount) {
  const tied = row.tied ?? [];
  const skip = () => el("td.skip", {}, "…");
  const cells = row.classes.map((number, i) => {
    const role = number === row.label_class ? "label" : tied.includes(number) ? "tied" : "";
    const level = role === "label" && tied.length ? "level" : "";
    const cell = el(`td.${role}.${level}`, {}, el("small", {}, `${role} ${number}`), row.scores[i]);
    return [number > (row.classes[i - 1] ?? -1) + 1 && skip(), cell];
  });
  const remark = row.ignored ? ", ignored" : row.label_class === undefined ? ", no class" : "";
  const label = row.label === null ? "no label" : `label ${row.label}${remark}`;
  return el("tr", {}, el("th", { scope: "row" }, el("small", {}, `sample ${row.position}`), label),
    cells, row.classes.at(-1) < classCount - 1 && skip());
}

function scoresInput(input) {
  const rows = input.rows ?? [];
  const settings = [`scores ${shape(input.shape)}`, `labels ${shape(input.label_shape)}`,
    `top_k ${input.top_k}`, `axis ${input.axis}`];
  if (input.ignore_label !== undefined) settings.push(`ignore_label ${input.ignore_label}`);
  return [
    el("p", {}, settings.join(" · ")),
    values(rows.map((row) => scoreRow(row, input.classes))),
    rows.length < input.positions &&
      muted(`${rows.length} of ${input.positions} samples, with ties and unusual values chosen first.`),
  ];
}

function netInput(input) {
  const first = input.first_line ?? 1;
  const last = first + input.prototxt.split("\n").length - 1;
  const blobRow = (blob) => el("tr", {},
    el("th", { scope: "row" }, el("small", {}, shape(blob.shape)), blob.name),
    blob.values.map((value) => el("td", {}, value)),
    blob.shape.reduce((a, b) => a * b, 1) > blob.values.length && el("td.skip", {}, "…"));
  return [
    el("p", {}, input.settings, (first > 1 || last < input.lines) && ` · lines ${first} to ${last} of ${input.lines}`),
    el("pre", { tabIndex: 0 }, input.prototxt),
    values((input.blobs ?? []).map(blobRow)),
  ];
}

function nearbyValues({ field, nearby }) {
  const row = (side) => el("tr", {}, el("th", { scope: "row" }, side), nearby[side].map(
    (value, i) => el(nearby.start + i === nearby.first_difference ? "td.first" : "td", {}, value)));
  return [el("p", {}, el("small", {}, `${field}, in storage order from element ${nearby.start}`)),
    values([row("expected"), row("actual")])];
}

function sides(item, result) {
  const dialect = result.dialect ?? data.columns[result.column].dialect;
  const expected = item.expect.find((each) => each.dialects.includes(dialect));
  const whole = { field: "answer", expected: expectedText(expected), actual: result.actual };
  return el("table.sides", {},
    el("thead", {}, el("tr", {}, el("td"), ["Expected", "Actual"].map((side) => el("th", { scope: "col" }, side)))),
    el("tbody", {}, (result.differences ?? [whole]).map((each) => el("tr", {},
      el("th", { scope: "row" }, each.field, each.index?.length > 0 && el("small", {}, `first at [${each.index.join(", ")}]`)),
      el("td", {}, each.expected), el("td", {}, each.missing ? "missing: not returned" : each.actual)))));
}

function commandLine(kind, command) {
  const text = el("pre", {}, command);
  const button = el("button", { type: "button" }, "Copy");
  button.onclick = async () => {
    getSelection().selectAllChildren(text);
    await navigator.clipboard?.writeText(command).then(() => (button.textContent = "Copied"), () => {});
  };
  return el(`div.command.${kind}`, {}, text, button);
}

function resultCard(item, result) {
  return el(`div.result.${result.kind}`, {},
    el("p", {}, el("b", {}, columnName(result.column)), " ", pill(result), " ", result.meaning),
    result.cause && el("p.cause", {}, prose(causeText(result.cause))),
    result.failed ? sides(item, result) : el("p", {}, result.actual),
    (result.differences ?? []).filter((each) => each.nearby).map(nearbyValues),
    result.known && muted("Known failure: ", result.known),
    result.stderr && el("details", {}, el("summary", {}, "The end of its stderr"), el("pre", { tabIndex: 0 }, result.stderr)),
    result.rerun && commandLine("rerun", result.rerun),
    result.files && commandLine("files", result.files));
}

function expectedText({ kind, text }) {
  return { values: "", rejection: "a refusal: ", unspecified: "undefined: " }[kind] + text;
}

function caseBody(item, results) {
  const passes = results.filter((result) => result.kind === "pass");
  const expectation = (each) => el("p", {}, el("b", {}, each.dialects.join(", ")), ": ",
    prose(expectedText(each)), el("span.muted", {}, ` (${each.source})`));
  return el("div.case-body", {},
    el("div", {},
      item.input && [heading("Input"), (item.input.kind === "scores" ? scoresInput : netInput)(item.input)],
      heading("What Caffe does"), item.expect.map(expectation),
      heading("Clauses"), item.clauses.map(clauseCard)),
    el("div", {},
      heading("Results"),
      results.filter((result) => result.kind !== "pass").map((result) => resultCard(item, result)),
      passes.length > 0 && el("p", {}, pill(passes[0]), " ",
        [...new Set(passes.map((result) => columnName(result.column)))].join(", ")),
      el("p", {}, el("a", { href: link({ case: item.id }) }, "Link to this case, with every backend"))));
}

function caseElement(item, results, open) {
  const tallies = data.terms.map((term) => {
    const count = results.filter((result) => result.word === term.word).length;
    return count > 0 && pill(term, results.length > 1 && ` ${count}`);
  });
  const details = el("details.case", { open }, el("summary", {},
    el("span.id", {}, item.id), el("span.tallies", {}, tallies), el("span.why", {}, prose(item.why))));
  const fill = () => details.open && details.children.length === 1 && details.append(caseBody(item, results));
  details.ontoggle = fill;
  fill();
  return details;
}
