//! Writes a model as a validator in C++17 that stands alone and gives the same verdicts.

mod formula;

use super::expr::Slot;
use super::model::{Action, FILE, Fold, Form, Item, Key, Kind, Model, Point, ScopeId};
use super::structure::{SHAPES, Shape};
use formula::{integer, string};

const INTRODUCTION: &str = "\
// Validates the input on stdin. Written by setter from the declaration in problem.toml: edit that instead.
// It exits with VALID or INVALID, which are 42 and 43 unless they are defined otherwise.
";

pub fn validator(model: &Model) -> String {
    let mut emitter = Emitter {
        model,
        globals: String::new(),
        code: String::new(),
        depth: 1,
        has_arithmetic: false,
    };
    emitter.declare();
    emitter.block(FILE);
    let arithmetic = if emitter.has_arithmetic {
        include_str!("arithmetic.hpp")
    } else {
        ""
    };
    let structures = if model.structures.is_empty() {
        ""
    } else {
        include_str!("structures.hpp")
    };
    let has_points = model
        .structures
        .iter()
        .any(|structure| structure.shape.lists_points());
    let points = if has_points {
        include_str!("points.hpp")
    } else {
        ""
    };
    let Emitter { globals, code, .. } = emitter;
    format!(
        "{INTRODUCTION}{}{arithmetic}{structures}{points}\n// The declaration.\n\n{globals}\n\
         inline void validate() {{\n    read_input();\n{code}    if (!at_end()) expected(\"the end of the file\");\n}}\n\n\
         }}  // namespace declared\n\nint main() {{\n    declared::validate();\n    return VALID;\n}}\n",
        include_str!("runtime.hpp")
    )
}

struct Emitter<'m> {
    model: &'m Model,
    globals: String,
    code: String,
    depth: usize,
    has_arithmetic: bool,
}

impl Emitter<'_> {
    fn line(&mut self, text: impl AsRef<str>) {
        let text = text.as_ref();
        if text == "}" {
            self.depth -= 1;
        }
        self.code += &format!("{}{text}\n", "    ".repeat(self.depth));
        if text.ends_with('{') {
            self.depth += 1;
        }
    }

    fn name(&self, slot: Slot) -> String {
        let var = &self.model.vars[slot];
        let name = var.name.trim_matches('_');
        match var.kind {
            _ if var.kind.is_read() && !name.is_empty() => format!("{name}_{slot}"),
            Kind::Counter | Kind::Index => format!("i_{slot}"),
            _ => format!("value_{slot}"),
        }
    }

    fn declare(&mut self) {
        let model = self.model;
        for (slot, var) in model.vars.iter().enumerate() {
            if !matches!(var.kind, Kind::Const(_) | Kind::Rows) {
                self.globals += &format!("inline Int {};\n", self.name(slot));
            }
            if var.kind.is_text() {
                self.globals += &format!("inline std::string text{slot};\n");
            }
        }
        self.globals
            .extend((0..model.columns.len()).map(|id| format!("inline Column column{id};\n")));
        self.globals
            .extend((0..model.structures.len()).map(|id| format!("inline List list{id};\n")));
        for (id, pattern) in model.patterns.iter().enumerate() {
            self.globals += &format!("inline const unsigned short pattern{id}[][96] = {{\n");
            for (row, accepts) in pattern.next.iter().zip(&pattern.accepts) {
                let states: String = row[32..127]
                    .iter()
                    .map(|state| format!("{state},"))
                    .collect();
                self.globals += &format!("    {{{states}{}}},\n", u8::from(*accepts));
            }
            self.globals += "};\n";
        }
    }

    fn block(&mut self, id: ScopeId) {
        let scope = &self.model.scopes[id];
        let (counter, first) = (self.name(scope.counter), self.formula(&scope.first));
        if !scope.repeats() {
            let condition = self.formula(&scope.count());
            self.line(if id == FILE {
                "{".to_owned()
            } else {
                format!("if (present({condition})) {{")
            });
            self.body(id);
            self.line("}");
            return self.pass(scope.exit);
        }
        self.line("rule = \"a count\";");
        self.line(format!("{counter} = present({first});"));
        let goes_on = match &scope.form {
            Form::Counted(count, _) => {
                let count = self.formula(count);
                self.line(format!("Int rows{id} = present({count});"));
                self.line(format!("require(rows{id} >= 0);"));
                format!("row{id} < rows{id}")
            }
            Form::UntilLine(line) => format!("!eat_line({})", string(line)),
            _ if scope.inline => "peek() >= ' '".to_owned(),
            _ => "!at_end()".to_owned(),
        };
        self.pass(scope.enter);
        self.line(format!(
            "for (Int row{id} = 0; {goes_on}; row{id}++, {counter}++) {{"
        ));
        let may_idle = scope.body.iter().all(|item| matches!(item, Item::Block(_)));
        if may_idle {
            self.line(format!("size_t start{id} = at;"));
        }
        self.body(id);
        if may_idle {
            self.line(format!(
                "if (at == start{id}) count_idle_row({});",
                scope.is_open_ended()
            ));
        }
        self.line("}");
        self.pass(scope.exit);
    }

    fn body(&mut self, id: ScopeId) {
        self.pass(self.model.scopes[id].row);
        for item in &self.model.scopes[id].body {
            match item {
                Item::Value(slot) => self.value(*slot, id),
                Item::Literal(text) => self.line(format!("read_literal({});", string(text))),
                Item::EndLine => self.line("end_line();"),
                Item::Block(inner) => self.block(*inner),
            }
        }
    }

    fn value(&mut self, slot: Slot, scope: ScopeId) {
        let var = &self.model.vars[slot];
        let (name, label) = (self.name(slot), string(&var.name));
        let read = match &var.kind {
            Kind::Decimal { fewest, most } => format!("read_number({label}, {fewest}, {most})"),
            Kind::Char if self.model.is_glued(slot) => {
                format!("read_char({label}, row{scope} > 0)")
            }
            Kind::Char => format!("read_char({label}, false)"),
            Kind::Word => format!("read_text({label}, text{slot}, '!')"),
            Kind::Line => format!("read_text({label}, text{slot}, ' ')"),
            Kind::Tag(arms) => {
                self.line("start_value(\"a kind of line\");");
                let tests = arms.iter().map(|arm| {
                    format!(
                        "eat_token({}) ? {} : ",
                        string(&arm.tag),
                        integer(arm.value)
                    )
                });
                format!(
                    "{}(expected(\"a kind of line\"), Int(0))",
                    tests.collect::<String>()
                )
            }
            _ => format!("read_number({label})"),
        };
        self.line(format!("{name} = {read};"));
        self.pass(var.point);
    }

    fn pass(&mut self, point: Point) {
        for action in &self.model.actions[point] {
            let statement = self.action(*action);
            self.line(statement);
        }
    }

    fn action(&mut self, action: Action) -> String {
        let model = self.model;
        let counter = |scope: ScopeId| self.name(model.scopes[scope].counter);
        let rule = |source: usize| format!("rule = {};", string(&model.sources[source]));
        match action {
            Action::ClearColumn(id) => {
                format!("column{id}.clear({});", counter(model.columns[id].outer))
            }
            Action::StartRow(id) => format!(
                "column{id}.start_row({});",
                counter(model.columns[id].inner)
            ),
            Action::Store(id) => {
                format!("column{id}.store({});", self.name(model.columns[id].slot))
            }
            Action::Copy { from, to } => format!("{} = {};", self.name(to), self.name(from)),
            Action::ResetTotal(id) => format!(
                "{} = {};",
                self.name(model.totals[id].slot),
                integer(model.totals[id].fold.start())
            ),
            Action::ResetStructure(id) => format!("list{id} = List();"),
            Action::Order { check, .. } | Action::Check(check) => {
                let check = &model.checks[check];
                format!(
                    "{} require({});",
                    rule(check.rule.source),
                    self.formula(&check.condition)
                )
            }
            Action::Feed { total, feed } => {
                let total = &model.totals[total];
                let (name, term) = (self.name(total.slot), self.formula(&total.feeds[feed].1));
                let update = match total.fold {
                    Fold::Sum => {
                        format!("if (__builtin_add_overflow({name}, term, &{name})) trouble()")
                    }
                    Fold::Min => format!("{name} = std::min({name}, term)"),
                    Fold::Max => format!("{name} = std::max({name}, term)"),
                    Fold::Gcd => {
                        self.has_arithmetic = true;
                        format!("{name} = common_divisor({name}, term).fit()")
                    }
                    Fold::BitAnd => format!("{name} &= term"),
                    Fold::BitOr => format!("{name} |= term"),
                    Fold::BitXor => format!("{name} ^= term"),
                };
                format!(
                    "{} if (Int term = {term}; absent) absent = false; else {{ {update}; }}",
                    rule(total.source)
                )
            }
            Action::Push(id) => {
                let push = |key: &Key| match key {
                    Key::Number(formula) => format!(" list{id}.push({});", self.formula(formula)),
                    Key::Text(slot) => format!(" list{id}.push_word(text{slot});"),
                };
                rule(model.structures[id].rule.source)
                    + &model.structures[id]
                        .keys
                        .iter()
                        .map(push)
                        .collect::<String>()
            }
            Action::Finish(id) => {
                let structure = &model.structures[id];
                let width = structure.keys.len();
                let test = match structure.shape {
                    Shape::Distinct => format!("rank_words().distinct({width})"),
                    Shape::Sorted | Shape::Increasing => format!(
                        "rank_words().sorted({width}, {})",
                        structure.shape == Shape::Increasing
                    ),
                    shape => {
                        let name = SHAPES
                            .iter()
                            .find(|known| known.1 == shape)
                            .map_or("", |known| known.0);
                        let numbers = structure.size.iter().chain(&structure.limits);
                        let numbers: Vec<_> = numbers
                            .map(|number| format!("present({})", self.formula(number)))
                            .collect();
                        format!("{name}({})", numbers.join(", "))
                    }
                };
                let list = if structure.shape.lists_points() {
                    format!("Points(list{id})")
                } else {
                    format!("list{id}")
                };
                let flag = self.name(structure.flag);
                let demand = if structure.required {
                    format!(" require({flag});")
                } else {
                    String::new()
                };
                format!(
                    "{} {flag} = {list}.{test};{demand}",
                    rule(structure.rule.source)
                )
            }
        }
    }
}
