// The solutions against the tests, a page of rows at a time, as a grid that arrow keys move in.

const PAGE_ROWS = 100;

function matrixCell(problem, solution, test) {
  const cell = cellOf(problem, solution, test);
  if (!cell) return h("td", { tabindex: -1, title: "not run" }, "·");
  const title = `${problem.solutions[solution].name}: ${cellVerdict(cell)}, ${cellTime(cell)}`;
  if (fails(cell)) return h("td", { tabindex: -1, title, class: cell.code }, cell.partial ? "part" : cell.code);
  const close = cell.ms * problem.accepted_margin > problem.solutions[solution].limit;
  return h("td", { tabindex: -1, title, class: close && "close" }, Math.ceil(cell.ms));
}

function matrix(problem) {
  const { tests, solutions } = problem;
  const across = (test) => solutions.map((_, solution) => cellOf(problem, solution, test));
  const failures = tests.map((_, test) => across(test).filter(fails).length);
  const slowest = tests.map((_, test) => Math.max(0, ...across(test).filter((cell) => cell && !fails(cell)).map((cell) => cell.ms)));
  const orders = {
    "in test order": () => 0,
    "most failures first": (a, b) => failures[b] - failures[a],
    "slowest first": (a, b) => slowest[b] - slowest[a],
  };
  // `row` counts over all pages, and column 0 holds the names of the tests.
  let shown = [], row = 0, column = Math.min(1, solutions.length), drawn = null;

  const filter = h("input", { type: "search", id: "filter", placeholder: "name or subtask", input: select });
  const order = h("select", { id: "order", change: select }, Object.keys(orders).map((name) => h("option", {}, name)));
  const failing = h("input", { type: "checkbox", id: "failing", change: select });
  const position = h("span", { role: "status" });
  const [earlier, later] = [["Previous", -1], ["Next", 1]].map(([words, step]) =>
    h("button", { click: () => move((Math.floor(row / PAGE_ROWS) + step) * PAGE_ROWS, column, false) }, words));
  const body = h("tbody", { click, keydown });

  function select() {
    const wanted = filter.value.trim().toLowerCase();
    const matches = (test) => `${tests[test].name} ${tests[test].groups}`.toLowerCase().includes(wanted);
    shown = [...tests.keys()].filter((test) => matches(test) && (!failing.checked || failures[test])).sort(orders[order.value]);
    drawn = null;
    move(0, column, false);
  }

  function draw(first) {
    const page = shown.slice(first, first + PAGE_ROWS);
    const line = (test) => h("tr", {},
      h("th", { scope: "row", tabindex: -1 }, tests[test].name),
      solutions.map((_, solution) => matrixCell(problem, solution, test)));
    body.replaceChildren(...page.map(line));
    body.closest(".matrix").scrollTop = 0;
    position.textContent = page.length ? `${number(first + 1)}–${number(first + page.length)} of ${count(shown.length, "test")}` : "no test matches";
    earlier.disabled = first === 0;
    later.disabled = first + PAGE_ROWS >= shown.length;
    earlier.hidden = later.hidden = shown.length <= PAGE_ROWS;
    drawn = first;
  }

  function move(toRow, toColumn, focus = true) {
    row = Math.max(0, Math.min(shown.length - 1, toRow));
    column = Math.max(0, Math.min(solutions.length, toColumn));
    const first = row - (row % PAGE_ROWS);
    if (first !== drawn) draw(first);
    body.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    const cell = body.rows[row - first]?.cells[column];
    cell?.setAttribute("tabindex", 0);
    if (focus) cell?.focus();
  }

  const open = () => showDetail(problem, column - 1, shown[row], shown, (solution, test) => move(shown.indexOf(test), solution + 1));

  function click(event) {
    const cell = event.target.closest("td, th");
    if (!cell) return;
    move(drawn + cell.parentElement.sectionRowIndex, cell.cellIndex);
    open();
  }

  function keydown(event) {
    const end = event.ctrlKey || event.metaKey ? Infinity : 0;
    const target = {
      ArrowUp: [row - 1, column], ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1], ArrowRight: [row, column + 1],
      PageUp: [row - 20, column], PageDown: [row + 20, column],
      Home: [row - end, 0], End: [row + end, Infinity],
    }[event.key];
    if (target) move(...target);
    else if (event.key === "Enter" || event.key === " ") open();
    else return;
    event.preventDefault();
  }

  const heads = solutions.map((solution) => h("th", { scope: "col", title: solution.name }, h("span", {}, solution.name)));
  const grid = h("div", { class: "matrix" },
    h("table", { role: "grid", "aria-label": "Solutions against tests" }, h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Test"), heads)), body));
  select();
  return section("matrix", "Solutions against tests",
    note("A number is an accepted run's milliseconds, underlined if it is within the margin of the limit. Click a cell, or use the arrow keys and Enter."),
    h("div", { class: "controls" },
      h("label", {}, "Tests ", filter), h("label", {}, "Show ", order), h("label", {}, failing, " only where something fails"),
      h("span", { class: "pager" }, position, earlier, later)),
    grid);
}
