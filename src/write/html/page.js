// The page of a contest and that of a problem. The address's fragment says which is shown.

const SEVERITIES = { error: ["bad", "Error"], "not-checked": ["warn", "Not checked"], warning: ["warn", "Warning"] };

const fullTitle = (problem) => (problem.letter ? `${problem.letter}. ${problem.title}` : problem.title);
const address = (problem) => `#${encodeURIComponent(problem.path)}`;
const verified = (problem) => (problem.passes ? state("good", "verifies") : state("bad", "fails"));

function finding({ severity, place, message, help }) {
  const [first, ...rest] = message.split("\n");
  return h("li", {}, state(...SEVERITIES[severity]), ": ", prose(first), place && h("small", {}, " ", place),
    rest.length > 0 && h("pre", {}, rest.join("\n")), help && h("div", { class: "note" }, prose(help)));
}

function lacking(problem) {
  const items = [...problem.findings.map(finding), ...problem.lacks.map((lack) => h("li", {}, state("warn", "Missing"), ": ", lack))];
  return items.length ? h("ul", { class: "findings" }, items) : h("p", {}, state("good", "Nothing."));
}

function problemPage(report, problem) {
  const sections = [section("lacks", "What it lacks", lacking(problem))];
  if (problem.tests.length) sections.push(...[times, subtasks, matrix, stops, bounds, answers].map((part) => part(problem)));
  const others = report.problems.map((other) =>
    h("a", { href: address(other), title: other.title, "aria-current": other === problem && "page" }, other.letter ?? other.title));
  return [
    report.problems.length > 1 && h("nav", { "aria-label": "Problems" }, h("a", { href: "#" }, report.title), others),
    h("h1", { tabindex: -1 }, fullTitle(problem)),
    h("p", { class: "facts" }, [verified(problem), h("code", {}, problem.path), ...problem.facts].map((fact) => h("span", {}, fact))),
    sections,
  ];
}

// The accepted solution that comes nearest to its limit.
function slowestAccepted(problem) {
  const accepted = [...problem.solutions.keys()].filter((index) => problem.solutions[index].kind === "accepted");
  const shares = accepted.map((index) => {
    const ms = cellsOf(problem, index).reduce((most, cell) => Math.max(most, cell?.ms ?? 0), 0);
    return [ms, problem.solutions[index].limit];
  });
  return shares.sort((a, b) => b[0] / b[1] - a[0] / a[1])[0]?.map(time).join(" of ") ?? "";
}

function contestPage(report) {
  const rows = report.problems.map((problem) => {
    const found = problem.findings.map(({ severity, message }) => `${SEVERITIES[severity][1]}: ${message.split("\n")[0]}`);
    const shown = found.length > 5 ? [...found.slice(0, 4), `${number(found.length - 4)} more findings`] : found;
    const lines = [...shown, ...problem.lacks];
    return [
      h("a", { href: address(problem) }, fullTitle(problem)),
      verified(problem),
      number(problem.tests.length),
      number(problem.solutions.length),
      slowestAccepted(problem),
      lines.length ? h("ul", {}, lines.map((line) => h("li", {}, prose(line)))) : state("good", "nothing"),
    ];
  });
  const passing = report.problems.filter((problem) => problem.passes).length;
  return [
    h("h1", { tabindex: -1 }, report.title),
    h("p", {}, `${passing} of ${count(report.problems.length, "problem")} verify.`),
    h("section", { id: "problems" }, table(["Problem", "State", "#Tests", "#Solutions", "#Slowest accepted", "Still lacks"], rows)),
  ];
}

function start() {
  const report = JSON.parse(document.getElementById("report").textContent);
  const main = document.querySelector("main");
  const show = () => {
    const { problems } = report;
    const problem = problems.length === 1 ? problems[0] : problems.find((problem) => address(problem) === location.hash);
    document.querySelector("dialog")?.remove();
    main.replaceChildren(h("div", {}, problem ? problemPage(report, problem) : contestPage(report)));
  };
  addEventListener("hashchange", () => {
    show();
    main.querySelector("h1").focus();
  });
  show();
}

start();
