//! Splits a constraint into the smallest rules that can be broken on their own.

use super::compare::Bounding;
use super::{Compiler, Outcome, Site};
use crate::declaration::expr::Expr;
use crate::declaration::mistake::Mistake;
use crate::declaration::model::Rule;
use crate::declaration::parse::{Constraint, Node, Syntax};
use crate::declaration::structure::Shape;

/// Lists on both sides of a comparison multiply, as do names that are read in several places.
const MAX_RULES: usize = 4000;

/// A condition with no `and`, chain or list at its top.
pub struct Atom {
    node: Node,
    text: String,
    /// For a comparison of a total, the chain that it is a part of, whose names set the total's range.
    chain: Option<Node>,
}

impl Compiler<'_> {
    pub fn constraint(&mut self, constraint: &Constraint) -> Vec<Mistake> {
        self.per = constraint.per.clone();
        let atoms = match self.atoms(&constraint.condition) {
            Ok(atoms) => atoms,
            Err(mistake) => return vec![mistake],
        };
        let mut mistakes = Vec::new();
        for atom in &atoms {
            if self.model.checks.len() + self.model.structures.len() > MAX_RULES {
                let message = format!("the constraints come to more than {MAX_RULES} rules");
                return vec![
                    Mistake::new(&atom.node.span, message)
                        .help("use arrays for long lists of values"),
                ];
            }
            if let Err(mistake) = self.rule(atom)
                && !mistakes.contains(&mistake)
            {
                mistakes.push(mistake);
            }
        }
        if let Some(per) = &constraint.per
            && !ranges_over_a_list(&constraint.condition)
        {
            let mistake = Mistake::new(&per.span, "`per` needs a total or a structure to apply to");
            mistakes.push(mistake.help("leave it out: a constraint holds for every value anyway"));
        }
        mistakes
    }

    fn rule(&mut self, atom: &Atom) -> Outcome<()> {
        let node = &atom.node;
        let mut mentions = Vec::new();
        self.mentions(node, &mut mentions);
        let mut sites = self.sites(&mentions)?;
        if let Some(chain) = &atom.chain {
            self.mentions(chain, &mut mentions);
            sites = self.sites(&mentions).unwrap_or(sites);
        }
        let mut lists = Vec::new();
        for site in sites {
            self.indexes.clear();
            self.find_indexes(node, false);
            if let Syntax::Call(name, arguments) = &node.syntax
                && let Some(shape) = Shape::named(&name.text)
            {
                let id = self.structure(shape, name, arguments, &node.span, site)?;
                self.model.structures[id].required = true;
                let list = self.list_around(self.model.structures[id].feed, &node.span)?;
                if lists.contains(&list) {
                    let message = "this name is read in several kinds of line";
                    return Err(Mistake::new(&node.span, message).help(
                        "a structure takes one kind: name the others apart, or use a validator program",
                    ));
                }
                lists.push(list);
                continue;
            }
            let rule = Rule {
                source: self.source,
                text: atom.text.clone(),
            };
            for (condition, limits) in self.atom(atom, site)? {
                self.place(condition, limits, &rule, &node.span)?;
            }
        }
        Ok(())
    }

    pub fn atoms(&self, node: &Node) -> Outcome<Vec<Atom>> {
        let atom = |syntax, span, text| Atom {
            node: Node { syntax, span },
            text,
            chain: None,
        };
        let mut atoms = Vec::new();
        match &node.syntax {
            Syntax::All(parts) => {
                for part in parts {
                    atoms.extend(self.atoms(part)?);
                }
            }
            Syntax::Chain(groups, relations) => {
                let lists = groups.iter().filter(|group| group.len() > 1);
                let is_twice = |value: &Node| {
                    let text = self.written(value);
                    let alike = groups
                        .iter()
                        .flatten()
                        .filter(|other| self.written(other) == text);
                    alike.skip(1).any(|other| other.span == value.span)
                };
                if let Some(stray) = lists
                    .flatten()
                    .find(|value| self.is_constant(value) || is_twice(value))
                {
                    return Err(Mistake::new(
                        &stray.span,
                        "a comma lists values that share their bounds, and this is no such value",
                    )
                    .help(
                        "make each condition a constraint of its own, and write 1_000 rather than \
                         1,000",
                    ));
                }
                for (pair, relation) in groups.windows(2).zip(relations) {
                    for (left, right) in pair[0]
                        .iter()
                        .flat_map(|left| pair[1].iter().map(move |right| (left, right)))
                    {
                        let text = format!(
                            "{} {} {}",
                            self.written(left),
                            relation.symbol(),
                            self.written(right)
                        );
                        let syntax = Syntax::Chain(
                            vec![vec![left.clone()], vec![right.clone()]],
                            vec![*relation],
                        );
                        let mut link = atom(syntax, left.span.start..right.span.end, text);
                        link.chain = ranges_over_a_list(&link.node).then(|| node.clone());
                        atoms.push(link);
                    }
                }
            }
            Syntax::In(values, members) => atoms.extend(values.iter().map(|value| {
                let texts: Vec<_> = members
                    .iter()
                    .map(|member| &self.text[member.span.clone()])
                    .collect();
                let text = format!("{} in {{{}}}", self.written(value), texts.join(", "));
                atom(
                    Syntax::In(vec![value.clone()], members.clone()),
                    node.span.clone(),
                    text,
                )
            })),
            Syntax::Matches(values, pattern) => atoms.extend(values.iter().map(|value| {
                let text = format!("{} matches {}", self.written(value), pattern.text);
                atom(
                    Syntax::Matches(vec![value.clone()], pattern.clone()),
                    node.span.clone(),
                    text,
                )
            })),
            other => atoms.push(atom(other.clone(), node.span.clone(), self.written(node))),
        }
        if atoms.len() > MAX_RULES {
            let message = format!("this comes to more than {MAX_RULES} rules");
            return Err(
                Mistake::new(&node.span, message).help("use arrays for long lists of values")
            );
        }
        Ok(atoms)
    }

    fn is_constant(&self, node: &Node) -> bool {
        match &node.syntax {
            Syntax::Name(name) => self.constants.contains_key(name),
            Syntax::Index(..) => false,
            _ => node
                .children()
                .into_iter()
                .all(|child| self.is_constant(child)),
        }
    }

    pub fn atom(&mut self, atom: &Atom, site: Site) -> Outcome<Vec<Bounding>> {
        let condition: Expr = match &atom.node.syntax {
            Syntax::Chain(sides, relation) => {
                return Ok(vec![self.comparison(
                    &sides[0][0],
                    relation[0],
                    &sides[1][0],
                    site,
                )?]);
            }
            Syntax::Matches(value, pattern) => return self.matching(&value[0], pattern, site),
            Syntax::Call(name, words) if name.text == "balanced" && words.len() == 1 => {
                return self.balance(&words[0], site);
            }
            Syntax::In(value, members) => self.membership(&value[0], members, site)?,
            _ => self.truth(&atom.node, site)?,
        };
        Ok(vec![(condition, Vec::new())])
    }
}

fn ranges_over_a_list(node: &Node) -> bool {
    let is_one = matches!(&node.syntax, Syntax::Call(name, arguments)
        if super::calls::is_total(&name.text, arguments.len()) || Shape::named(&name.text).is_some());
    is_one || node.children().into_iter().any(ranges_over_a_list)
}
