// The dialog that shows one solution on one test.

function textPanel(title, [head, bytes, shown]) {
  const cut = shown < bytes;
  const amount = cut ? `the first ${size(shown)} of ${size(bytes)}` : bytes ? size(bytes) : "empty";
  return h("div", {}, h("h3", {}, title, " ", h("small", {}, amount)), h("pre", { tabindex: 0 }, head, cut && "…"));
}

function differencePanel(title, [line, before, token, after]) {
  const marked = h("mark", { class: !token && "end" }, token.replace("\n", "↵\n") || "nothing more");
  return h("div", {}, h("h3", {}, title, " ", h("small", {}, `line ${number(line)}`)), h("pre", { tabindex: 0 }, before, marked, after));
}

function detailBody(problem, solution, test) {
  const { input, answer, groups } = problem.tests[test];
  const cell = cellOf(problem, solution, test);
  const outcome = cell && [state(fails(cell) ? "bad" : "good", cellVerdict(cell)), cellTime(cell), size(cell.kib * 1024)];
  const facts = [...(outcome ?? (solution < 0 ? [] : ["not run"])), groups && `counts in ${groups}`].filter(Boolean);
  const [expected, output] = [problem.outputs[answer], problem.outputs[cell?.output]];
  const texts = [
    ["Input", problem.inputs[input]],
    ["Answer", (!problem.interactive || expected?.[1]) && expected],
    [problem.interactive ? "Transcript" : "Output", output],
  ];
  return [
    h("p", { class: "facts" }, facts.map((fact) => h("span", {}, fact))),
    cell?.message ? h("pre", { class: "message" }, cell.message) : null,
    cell?.difference && h("div", { class: "panels", id: "difference" },
      differencePanel("First difference: answer", cell.difference[0]),
      differencePanel("Output", cell.difference[1])),
    h("div", { class: "panels" }, texts.map(([title, text]) => (text ? textPanel(title, text) : null))),
    cell && !output && note(prose("Only a few dialogues of each solution are recorded; `setter run --test` shows any other.")),
  ];
}

// A solution of -1 shows the test alone. `order` holds the tests that the arrows step through.
function showDetail(problem, solution, test, order = problem.tests.map((_, index) => index), closed = () => {}) {
  const title = h("h2", { id: "detail-title", "aria-live": "polite" });
  const body = h("div");
  const render = () => {
    const name = problem.tests[test].name;
    title.textContent = solution < 0 ? name : `${problem.solutions[solution].name} on ${name}`;
    body.replaceChildren(h("div", {}, detailBody(problem, solution, test)));
  };
  const step = ([across, down]) => {
    solution = Math.max(-1, Math.min(problem.solutions.length - 1, solution + across));
    test = order[order.indexOf(test) + down] ?? test;
    render();
  };
  const moves = [
    ["ArrowLeft", "←", "Previous solution", [-1, 0]],
    ["ArrowRight", "→", "Next solution", [1, 0]],
    ["ArrowUp", "↑", "Previous test", [0, -1]],
    ["ArrowDown", "↓", "Next test", [0, 1]],
  ];
  const events = {
    close() {
      dialog.remove();
      closed(solution, test);
    },
    click: (event) => event.target === dialog && dialog.close(),
    keydown(event) {
      const move = moves.find(([key]) => key === event.key);
      if (!move || event.target.tagName === "PRE") return;
      event.preventDefault();
      step(move[3]);
    },
  };
  const buttons = moves.map(([, sign, label, move]) => h("button", { "aria-label": label, title: label, click: () => step(move) }, sign));
  const close = h("button", { autofocus: "", click: () => dialog.close() }, "Close");
  const dialog = h("dialog", { "aria-labelledby": "detail-title", ...events },
    h("div", {}, h("header", {}, title, h("nav", {}, buttons, close)), body));
  render();
  document.body.append(dialog);
  dialog.showModal();
}

const testLink = (problem, solution, test) => action(problem.tests[test].name, () => showDetail(problem, solution, test));
