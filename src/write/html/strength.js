// How strong the tests are: what they stop, which bounds they reach and how their answers spread.

// A small set of tests that stops every solution that any test stops, chosen greedily.
function cover(stopping) {
  const chosen = [];
  for (let left = stopping.filter(({ tests }) => tests.length); left.length; ) {
    const stops = new Map();
    for (const { tests } of left) for (const test of tests) stops.set(test, (stops.get(test) ?? 0) + 1);
    const [best] = [...stops].reduce((best, next) => (next[1] > best[1] ? next : best));
    chosen.push(best);
    left = left.filter(({ tests }) => !tests.includes(best));
  }
  return chosen;
}

function stoppedBy(solution, tests) {
  if (solution.cells.includes(null)) return tests.length ? `at least ${count(tests.length, "test")}` : "not known";
  if (tests.length > 1) return count(tests.length, "test");
  return tests.length ? state("warn", "only 1 test") : state("bad", "no test");
}

function stops(problem) {
  const all = problem.solutions.map((solution, index) => ({
    solution, index, tests: [...problem.tests.keys()].filter((test) => fails(cellOf(problem, index, test))),
  }));
  const wrong = all.filter(({ solution }) => solution.should_fail).sort((a, b) => a.tests.length - b.tests.length);
  const title = "Which tests stop which wrong solutions";
  if (!wrong.length) return section("stops", title, note("No solution is listed as wrong."));
  const rows = wrong.map(({ solution, index, tests }) => [
    solution.name,
    stoppedBy(solution, tests),
    some(tests, (test) => testLink(problem, index, test)),
  ]);
  const enough = cover(wrong);
  return section("stops", title, table(["Solution", "#Stopped by", "Tests"], rows),
    wrong[0].tests.length > 0 && note("Enough to stop them all: ", some(enough, (test) => testLink(problem, -1, test), 8), "."));
}

function bounds(problem) {
  if (!problem.bounds.length) return section("bounds", "Bounds reached", note("No validator tells of its bounds."));
  const end = (limit, reached) =>
    limit === "" && reached ? "" : [state(reached ? "good" : "warn", reached ? "" : "never "), h("code", {}, limit)];
  const distinct = (key) => [...new Set(problem.bounds.map((bound) => bound[key]))];
  const subtasks = distinct("subtask");
  const ends = (name, subtask) => problem.bounds
    .filter((bound) => bound.name === name && bound.subtask === subtask)
    .map((bound) => h("div", { class: "ends" }, end(bound.low, bound.low_reached), " to ", end(bound.high, bound.high_reached)));
  const rows = distinct("name").map((name) => [h("code", {}, name), ...subtasks.map((subtask) => ends(name, subtask))]);
  return section("bounds", "Bounds reached", note("✓ marks an end of a range that some test reaches."),
    table(["Value", ...subtasks.map((subtask) => (subtask ? `In ${subtask}` : "In all tests"))], rows));
}

function bars(head, rows) {
  const total = rows.reduce((sum, [, amount]) => sum + amount, 0);
  const bar = (amount) => h("span", { class: "bar", style: `width:${(10 * amount) / total}rem` });
  const share = (amount) => (amount * 100 < total ? "<1%" : `${Math.round((100 * amount) / total)}%`);
  return table([...head, "Share"], rows.map(([label, amount]) => [label, number(amount), [bar(amount), share(amount)]]));
}

function answers(problem) {
  const title = "Spread of answers";
  const byText = new Map();
  problem.tests.forEach(({ answer }, test) => {
    if (answer != null) (byText.get(answer) ?? byText.set(answer, []).get(answer)).push(test);
  });
  if (!problem.tokens.length) return section("answers", title, note("The tests have no answers to show."));
  const groups = [...byText].sort((a, b) => b[1].length - a[1].length);
  const common = groups.slice(0, 8).filter(([, tests]) => tests.length > 1 || groups.length <= 8);
  const rows = common.map(([text, tests]) => {
    const words = problem.outputs[text][0].trim().replaceAll("\n", " ↵ ") || "(empty)";
    return [action(words.length > 28 ? `${words.slice(0, 28)}…` : words, () => showDetail(problem, -1, tests[0], tests)), tests.length];
  });
  const others = groups.slice(common.length);
  if (others.length) rows.push([count(others.length, common.length ? "other answer" : "different answer"), others.reduce((sum, [, tests]) => sum + tests.length, 0)]);
  return section("answers", title, h("div", { class: "beside" }, bars(["Whole answer", "#Tests"], rows), bars(["Words and numbers in them", "#Times"], problem.tokens)));
}
