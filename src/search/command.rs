//! Generator commands: fills in the placeholders of a template, and makes their numbers smaller.

use generators::Rng;

use crate::problem::GeneratorTemplate;
use crate::read::native::generate::template::{Piece, pieces};

/// A template with every placeholder filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub generator: usize,
    pub args: Vec<String>,
    /// For each argument, whether it holds the seed.
    seeded: Vec<bool>,
}

/// Where in their ranges the numbers of a command are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bias {
    Low,
    Anywhere,
    High,
}

impl Command {
    /// Where a template has no range, its plain numbers are read as upper bounds. The validator has
    /// the last word on what comes of that.
    pub fn draw(template: &GeneratorTemplate, bias: Bias, rng: &mut Rng) -> Command {
        let seeded: Vec<bool> = template.args.iter().map(|arg| has_seed(arg)).collect();
        let has_range = template.args.iter().any(|arg| {
            pieces(arg)
                .iter()
                .any(|piece| matches!(piece, Piece::Range(..)))
        });
        let args = template.args.iter().map(|arg| match number_of(arg) {
            Some((key, most)) if !has_range && bias != Bias::High && rng.chance(0.9) => {
                format!("{key}{}", within(most.min(1), most, bias, rng))
            }
            _ => fill(arg, bias, rng),
        });
        Command {
            generator: template.generator,
            args: args.collect(),
            seeded,
        }
    }

    /// The command of a test, whose seed is told from its other numbers by the template it fits.
    pub fn of_test(generator: usize, args: &[String], templates: &[GeneratorTemplate]) -> Command {
        let fits = |template: &&GeneratorTemplate| {
            let alike = |(own, arg): (&String, &String)| own == arg || has_seed(own);
            template.generator == generator
                && template.args.len() == args.len()
                && template.args.iter().zip(args).all(alike)
        };
        let seeded = match templates.iter().find(fits) {
            Some(template) => template.args.iter().map(|arg| has_seed(arg)).collect(),
            None => args.iter().map(|arg| arg.contains("seed")).collect(),
        };
        Command {
            generator,
            args: args.to_vec(),
            seeded,
        }
    }

    /// The same command with another seed and some numbers lowered, or `None` if it has no numbers.
    pub fn lowered(&self, rng: &mut Rng) -> Option<Command> {
        let number = |index: usize| number_of(&self.args[index]);
        let sizes: Vec<usize> = (0..self.args.len())
            .filter(|&index| {
                !self.seeded[index] && number(index).is_some_and(|(_, value)| value > 1)
            })
            .collect();
        let certain = *sizes.get(rng.int(0..sizes.len().max(1)))?;
        let mut lowered = self.clone();
        for (index, arg) in lowered.args.iter_mut().enumerate() {
            match number(index) {
                Some((key, _)) if self.seeded[index] => *arg = format!("{key}{}", seed(rng)),
                Some((key, value)) if index == certain || (value > 1 && rng.chance(0.5)) => {
                    let lower = if rng.chance(0.5) {
                        rng.int(1..value)
                    } else {
                        rng.log_uniform(1..value)
                    };
                    *arg = format!("{key}{lower}");
                }
                _ => {}
            }
        }
        Some(lowered)
    }

    /// As `run` spells it, for the generator in the file `program`.
    pub fn spelled(&self, program: &str) -> String {
        let name = program.strip_prefix("generators/").unwrap_or(program);
        let is_plain = |word: &str| {
            !word.is_empty()
                && word
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "=_-.,:/+".contains(c))
        };
        let words = [name]
            .into_iter()
            .chain(self.args.iter().map(String::as_str));
        let quoted = words.map(|word| match shlex::try_quote(word) {
            Ok(quoted) if !is_plain(word) => quoted.replace('{', "{{").replace('}', "}}"),
            _ => word.to_owned(),
        });
        quoted.collect::<Vec<_>>().join(" ")
    }
}

/// A seed that generators in every language can read.
pub fn seed(rng: &mut Rng) -> u64 {
    rng.int(0..1 << 31)
}

/// `("n=", 50)` for `n=50`, and `("", 50)` for `50`.
fn number_of(arg: &str) -> Option<(&str, i64)> {
    let (key, number) = arg.split_at(arg.rfind('=').map_or(0, |equals| equals + 1));
    Some((key, number.parse().ok().filter(|&number| number >= 0)?))
}

fn fill(arg: &str, bias: Bias, rng: &mut Rng) -> String {
    let mut filled = String::new();
    for piece in pieces(arg) {
        filled += &match piece {
            Piece::Text(text) => text,
            Piece::Seed => seed(rng).to_string(),
            Piece::Index => "1".to_owned(),
            Piece::Range(low, high) => within(low.min(high), low.max(high), bias, rng).to_string(),
            Piece::Choice(choices) => rng.pick(&choices).clone(),
        };
    }
    filled
}

fn has_seed(arg: &str) -> bool {
    pieces(arg).iter().any(|piece| matches!(piece, Piece::Seed))
}

fn within(low: i64, high: i64, bias: Bias, rng: &mut Rng) -> i64 {
    match bias {
        Bias::Low => rng.int(low..=high.min(low.saturating_add(10))),
        Bias::Anywhere if rng.chance(0.7) => rng.log_uniform(low..=high),
        Bias::High if rng.chance(0.6) => high,
        Bias::High if rng.chance(0.5) => high.saturating_sub(1).max(low),
        _ => rng.int(low..=high),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn template(args: &str) -> GeneratorTemplate {
        GeneratorTemplate {
            generator: 0,
            args: args.split(' ').map(str::to_owned).collect(),
        }
    }

    #[test]
    fn ranges_and_choices_are_all_taken() {
        let (template, mut rng) = (template("n={-1..1} {a|b} k=7 {x}"), Rng::new(1));
        let drawn: BTreeSet<String> = (0..200)
            .map(|_| {
                Command::draw(&template, Bias::Anywhere, &mut rng)
                    .args
                    .join(" ")
            })
            .collect();
        assert_eq!(drawn.len(), 6);
        assert!(drawn.contains("n=-1 b k=7 {x}"));
    }

    #[test]
    fn lowering_spares_nothing_but_the_seed() {
        let args = ["n=2".to_owned(), "5".to_owned()];
        let command = Command::of_test(0, &args, &[template("n=2 {seed}")]);
        let lowered = command.lowered(&mut Rng::new(1)).unwrap();
        assert_eq!(lowered.args[0], "n=1");
        assert!(lowered.lowered(&mut Rng::new(1)).is_none());
    }

    #[test]
    fn a_spelled_command_reads_back() {
        let command = Command::of_test(0, &["n=5".into(), "a b".into(), "{x}".into()], &[]);
        assert_eq!(command.spelled("generators/g.py"), "g.py n=5 'a b' '{{x}}'");
    }
}
