//! The rules that a layout's values might keep to, besides their bounds.

use super::layout::{Item, Variable};
use super::observed::{Observed, Type};

pub struct Rule {
    pub text: String,
    /// The variable that needs no upper bound of its own while this holds.
    pub caps: Option<Variable>,
    /// The two values on one line that it compares.
    pub neighbours: Option<[Variable; 2]>,
    /// It makes the next so many rules idle.
    pub implies: usize,
}

pub fn rule(text: String, implies: usize) -> Rule {
    Rule {
        text,
        caps: None,
        neighbours: None,
        implies,
    }
}

/// Comparisons that hold in every test, and that some test meets exactly.
pub fn comparisons(all: &[Observed]) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (variable, own) in all.iter().enumerate() {
        for &(earlier, is_beside) in &own.earlier {
            let other = &all[earlier];
            let Some(&(span, has_been_equal)) = own.differences.get(&earlier) else {
                continue;
            };
            if own.kind() != Type::Integer || other.kind() != Type::Integer {
                continue;
            }
            let sign = match (span.least, span.most) {
                (_, 0) => "<=",
                (_, -1) => "<",
                (0, _) if is_beside => ">=",
                (1, _) if is_beside => ">",
                (..0, 1..) if is_beside && !has_been_equal => "!=",
                _ => continue,
            };
            let mut found = rule(format!("{} {sign} {}", own.name, other.name), 0);
            // A value that stays far below a large size has a bound of its own.
            let most = |of: &Observed| of.values.map_or(0, |span| span.most);
            if sign.starts_with('<') && other.is_size && most(own) >= most(other) / 4 {
                found.caps = Some(variable);
            }
            if is_beside {
                found.neighbours = Some([earlier, variable]);
            }
            rules.push(found);
        }
    }
    rules
}

/// That a number is prime, for each that has been seen often enough for that to be no luck.
pub fn primes(all: &[Observed]) -> Vec<Rule> {
    let numbers = all
        .iter()
        .filter(|own| own.kind() == Type::Integer && own.is_varied());
    numbers
        .map(|own| rule(format!("prime({})", own.name), 0))
        .collect()
}

/// Structures that the lists of a layout could have. The tests are yet to be asked.
pub fn structures(items: &[Item], all: &[Observed], is_repeated: bool, rules: &mut Vec<Rule>) {
    for item in items {
        match item {
            Item::Line(_, Some((array, _))) => of_list(&all[*array], rules),
            Item::Line(singles, None) if is_repeated => match singles[..] {
                [single] => of_list(&all[single], rules),
                [first, second, ..] => of_pairs(first, second, all, rules),
                [] => {}
            },
            Item::Repeat(_, body) => structures(body, all, body.len() == 1, rules),
            _ => {}
        }
    }
}

fn of_list(own: &Observed, rules: &mut Vec<Rule>) {
    let name = &own.name;
    if own.kind() == Type::Integer {
        rules.push(rule(format!("permutation({name})"), 4));
        rules.push(rule(format!("permutation({name} + 1)"), 3));
        rules.push(rule(format!("increasing({name})"), 2));
        rules.push(rule(format!("sorted({name})"), 0));
    }
    rules.push(rule(format!("distinct({name})"), 0));
}

fn of_pairs(first: Variable, second: Variable, all: &[Observed], rules: &mut Vec<Rule>) {
    let (u, v) = (&all[first], &all[second]);
    let is_within = |end: &Observed, size| {
        end.differences
            .get(&size)
            .is_some_and(|own| own.0.most <= 0)
    };
    let mut sizes = u.earlier.iter().map(|&(size, _)| size);
    if let Some(size) = sizes
        .find(|&size| all[size].kind() == Type::Integer && is_within(u, size) && is_within(v, size))
    {
        let from_zero = [u, v]
            .iter()
            .any(|end| end.values.is_some_and(|own| own.least == 0));
        let shift = if from_zero { " + 1" } else { "" };
        let graph = format!("({}, {}{shift}, {}{shift})", all[size].name, u.name, v.name);
        rules.push(rule(format!("tree{graph}"), 4));
        rules.push(rule(format!("connected{graph}"), 0));
        rules.push(rule(format!("acyclic{graph}"), 0));
        rules.push(rule(format!("simple_graph{graph}"), 1));
    }
    rules.push(rule(format!("distinct({}, {})", u.name, v.name), 0));
}
