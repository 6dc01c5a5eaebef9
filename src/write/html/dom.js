// Builds elements and words numbers. Text from the report only ever becomes text nodes.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const number = (value) => value.toLocaleString("en");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const rounded = (value) => Number(value.toPrecision(value < 10 ? 2 : 3));
const time = (ms) => (ms < 999.5 ? `${rounded(ms)} ms` : `${Number((ms / 1000).toPrecision(3))} s`);

function size(bytes) {
  const scale = [3, 2, 1].find((power) => bytes >= 1024 ** power) ?? 0;
  return `${Number((bytes / 1024 ** scale).toFixed(1))} ${["B", "KiB", "MiB", "GiB"][scale]}`;
}

// A state is told by its sign and its words; colour only repeats them.
const SIGNS = { good: "✓", bad: "✗", warn: "!" };
const state = (kind, words) => h("span", { class: kind }, h("b", { "aria-hidden": "true" }, SIGNS[kind]), " ", words);

// Messages put code in backticks.
const prose = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
const note = (...words) => h("p", { class: "note" }, words);
const section = (id, title, ...body) => h("section", { id }, h("h2", {}, title), body);
const action = (words, click) => h("button", { type: "button", class: "link", click }, words);

// A heading that starts with "#" is that of a column of numbers.
function table(head, rows) {
  const kind = (column) => ({ class: head[column].startsWith?.("#") && "number" });
  const heads = head.map((title, column) => h("th", { scope: "col", ...kind(column) }, kind(column).class ? title.slice(1) : title));
  const body = rows.map((row) => h("tr", {}, row.map((cell, column) => h(column ? "td" : "th", kind(column), cell))));
  return h("div", { class: "wide" }, h("table", { class: "list" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body)));
}

// The first few items, and a button for the rest.
function some(items, show, few = 4) {
  const list = h("span");
  const render = (limit) => {
    const shown = items.slice(0, limit).flatMap((item) => [", ", show(item)]).slice(1);
    const more = action(`and ${number(items.length - limit)} more`, () => {
      render(limit + 200);
      list.children[limit].focus();
    });
    list.replaceChildren(...shown, ...(items.length > limit ? [" ", more] : []));
  };
  render(few);
  return list;
}

// What a solution did on a test, or null if it did not run.
function cellOf(problem, solution, test) {
  const cell = problem.solutions[solution]?.cells[test];
  if (!cell) return null;
  const [verdict, ms, kib, output = problem.tests[test].answer, message, difference] = cell;
  return { ...problem.verdicts[verdict], ms, kib, output, message: problem.messages[message], difference };
}

const cellsOf = (problem, solution) => problem.tests.map((_, test) => cellOf(problem, solution, test));
const cellTime = (cell) => (cell.stopped ? "≥ " : "") + time(cell.ms);
const cellVerdict = (cell) => (cell.partial ? "AC in part" : cell.code);
const fails = (cell) => cell != null && (cell.code !== "AC" || cell.partial);
