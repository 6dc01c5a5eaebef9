// Each solution's outcome, and a plot of its times against the limit and the margins.

const PLOT = { width: 520, height: 24, edge: 18 };

// A logarithmic axis from 1 ms to a little past everything that is drawn.
function timeAxis(problem, cells) {
  const limit = Math.max(problem.limit, ...problem.solutions.map((solution) => solution.limit));
  const slowest = cells.flat().reduce((most, cell) => Math.max(most, cell?.ms ?? 0), 0);
  const top = 1.1 * Math.max(10, limit * problem.too_slow_margin, slowest);
  const x = (ms) => Math.round(PLOT.edge + (Math.log(Math.max(1, ms)) / Math.log(top)) * (PLOT.width - 2 * PLOT.edge));
  return { x, decades: [1, 10, 100, 1e3, 1e4, 1e5].filter((ms) => ms <= top) };
}

const plotFrame = (attributes, ...children) =>
  svg("svg", { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, width: PLOT.width, height: PLOT.height, role: "img", ...attributes }, children);

// Runs that fall on the same pixel are drawn once.
function timePlot(problem, solution, cells, { x, decades }) {
  const { limit, name } = problem.solutions[solution];
  const rules = (kind, times) => svg("path", { class: kind, d: times.map((ms) => `M${x(ms)} 0v${PLOT.height}`).join("") });
  const marks = (kind, wanted, shape) => {
    const places = new Set(cells.filter((cell) => cell && wanted(cell)).map((cell) => x(cell.ms)));
    return svg("path", { class: kind, d: [...places].map((place) => `M${place} ${PLOT.height / 2}${shape}`).join("") });
  };
  const click = (event) => {
    const distances = cells.map((cell) => (cell ? Math.abs(x(cell.ms) - event.offsetX) : Infinity));
    showDetail(problem, solution, distances.reduce((best, distance, test) => (distance < distances[best] ? test : best), 0));
  };
  const [low, high] = [limit / problem.accepted_margin, limit * problem.too_slow_margin];
  return plotFrame({ class: "plot", "aria-label": `Times of ${name}, against a limit of ${time(limit)}`, click },
    svg("rect", { class: "band", x: x(low), width: x(high) - x(low), height: PLOT.height }),
    rules("decade", decades), rules("margin", [low, high]), rules("limit", [limit]),
    marks("passed", (cell) => !fails(cell), "m0-6v12"),
    marks("failed", (cell) => fails(cell) && !cell.stopped, "m-3.5-3.5l7 7m0-7l-7 7"),
    marks("stopped", (cell) => cell.stopped, "m0-5l9 5l-9 5z"));
}

function times(problem) {
  const cells = problem.solutions.map((_, solution) => cellsOf(problem, solution));
  const axis = timeAxis(problem, cells);
  const labels = plotFrame({ "aria-label": "CPU time" }, axis.decades.map((ms) => svg("text", { x: axis.x(ms), y: 17 }, time(ms))));
  const scored = problem.solutions.some((solution) => solution.score != null);
  const rows = problem.solutions.map((solution, index) => {
    const own = cells[index];
    const slowest = own.reduce((worst, cell, test) => ((cell?.ms ?? -1) > (own[worst]?.ms ?? -1) ? test : worst), -1);
    const peak = own.reduce((most, cell) => Math.max(most, cell?.kib ?? 0), 0);
    return [
      solution.name,
      solution.kind,
      state(solution.as_expected ? "good" : "bad", solution.verdict + (solution.as_expected ? "" : ", not as listed")),
      ...(scored ? [solution.score ?? ""] : []),
      slowest < 0 ? "" : action(cellTime(own[slowest]), () => showDetail(problem, index, slowest)),
      slowest < 0 ? "" : size(peak * 1024),
      slowest < 0 ? "" : timePlot(problem, index, own, axis),
    ];
  });
  const [low, high] = [problem.limit / problem.accepted_margin, problem.limit * problem.too_slow_margin];
  return section("times", "Solutions and their times",
    note(`Each mark is a test: | accepted, × failed, ▶ stopped. The solid line is the limit, ${time(problem.limit)}. `,
      `The dashed lines are its margins: accepted solutions should end before ${time(low)}, and too slow ones after ${time(high)}.`),
    table(["Solution", "Listed as", "Gets", ...(scored ? ["#Score"] : []), "#Slowest", "#Memory", labels], rows));
}

function subtasks(problem) {
  const names = [...new Set(problem.solutions.flatMap((solution) => solution.subtasks.map(({ name }) => name)))];
  const outcome = (solution, name) => {
    const { verdict, score } = solution.subtasks.find((subtask) => subtask.name === name) ?? {};
    return verdict ? state(verdict === "AC" ? "good" : "bad", `${verdict} ${Number(score.toFixed(2))}`) : "";
  };
  const rows = problem.solutions.map((solution) => [solution.name, ...names.map((name) => outcome(solution, name))]);
  return names.length > 0 && section("subtasks", "Subtasks", table(["Solution", ...names.map((name) => [name])], rows));
}
