//! task-maker's `gen/cases.gen`: named generators and validators, and constraints on arguments.
//!
//! A test whose arguments break a constraint is an error at its line, as in task-maker.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::INPUT;
use super::listing::{Input, Listing};
use crate::diagnostic::Diagnostic;
use crate::read::olympiad::LINE_ENDS;
use crate::read::split_command;

/// The generators, or the validators.
#[derive(Default)]
struct Programs {
    /// The path of each, and the names of its arguments.
    defined: BTreeMap<String, (String, Vec<String>)>,
    default: Option<String>,
}

/// A chain such as `1 <= $N <= 9`: operands at the even places, and operators between them.
struct Constraint(Vec<String>);

#[derive(Default)]
struct Parser {
    listing: Listing,
    generators: Programs,
    validators: Programs,
    /// The generator that was chosen within this subtask.
    chosen: Option<String>,
    global: Vec<Constraint>,
    local: Vec<Constraint>,
}

pub fn parse(path: &Path, text: &str) -> Result<Listing, Diagnostic> {
    let mut parser = Parser::default();
    for (number, line) in (1..).zip(text.split(LINE_ENDS)) {
        let line = line.split('#').next().unwrap_or(line).trim();
        let parsed = match line.strip_prefix(':') {
            Some(command) => parser.command(number, command.trim()),
            None if line.is_empty() => Ok(()),
            None => parser.test(number, parser.chosen.clone(), line),
        };
        parsed.map_err(|why| Diagnostic::error(why).in_file(path).on_line(number))?;
    }
    Ok(parser.listing)
}

/// The first word, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

impl Parser {
    fn command(&mut self, line: usize, text: &str) -> Result<(), String> {
        let (command, rest) = first_word(text);
        let (name, after_name) = first_word(rest);
        match command {
            "GEN" if after_name.is_empty() => {
                self.listing.current()?;
                self.generators.get(Some(name), "generator")?;
                self.chosen = Some(name.to_owned());
            }
            "GEN" => self.generators.define(name, after_name)?,
            "VAL" if after_name.is_empty() => self.choose_validator(Some(name))?,
            "VAL" => self.validators.define(name, after_name)?,
            "CONSTRAINT" if self.listing.subtasks.is_empty() => {
                self.global.push(Constraint::parse(rest)?)
            }
            "CONSTRAINT" => self.local.push(Constraint::parse(rest)?),
            "SUBTASK" => {
                self.listing.open_subtask(line, name)?;
                (self.chosen, self.local) = (None, Vec::new());
                if !after_name.is_empty() {
                    self.listing
                        .name_subtask(&after_name.replace([' ', '\t'], ""))?;
                }
                if self.validators.default.is_some() {
                    self.choose_validator(None)?;
                }
            }
            "STDEP" => {
                let names = rest.split_whitespace().map(str::to_owned);
                self.listing.current()?.dependencies.extend(names);
            }
            "COPY" => self.listing.add_test(line, Input::Copy(rest.to_owned()))?,
            "RUN" => self.test(line, Some(name.to_owned()), after_name)?,
            _ => {
                return Err(format!(
                    "`{command}` is none of GEN, VAL, CONSTRAINT, SUBTASK, STDEP, COPY and RUN"
                ));
            }
        }
        Ok(())
    }

    /// What every line of the current subtask knows.
    fn variables(&mut self) -> Result<BTreeMap<String, String>, String> {
        let name = self.listing.current()?.name.clone();
        let number = self.listing.subtasks.len() - 1;
        let mut variables = BTreeMap::from([
            ("INPUT".to_owned(), INPUT.to_owned()),
            ("ST_NUM".to_owned(), number.to_string()),
        ]);
        variables.extend(name.map(|name| ("ST_NAME".to_owned(), name)));
        Ok(variables)
    }

    fn choose_validator(&mut self, name: Option<&str>) -> Result<(), String> {
        let variables = self.variables()?;
        let (path, mut names) = self.validators.get(name, "validator")?.clone();
        if names.is_empty() {
            names = vec!["INPUT".to_owned(), "ST_NUM".to_owned()];
        }
        let mut args = Vec::new();
        for name in names {
            match variables.get(&name) {
                Some(value) => args.push(value.clone()),
                None => return Err(format!("the validator's `${name}` has no value here")),
            }
        }
        self.listing.current()?.validator = Some((path, args));
        Ok(())
    }

    fn test(&mut self, line: usize, generator: Option<String>, text: &str) -> Result<(), String> {
        let args = split_command(text).ok_or("a quote is not closed in this line")?;
        let mut variables = self.variables()?;
        let (path, names) = self.generators.get(generator.as_deref(), "generator")?;
        variables.extend(names.iter().cloned().zip(args.iter().cloned()));
        for constraint in self.global.iter().chain(&self.local) {
            if constraint.holds(&variables) == Some(false) {
                let chain = constraint.0.join(" ");
                return Err(format!("these arguments break the constraint {chain}"));
            }
        }
        let generator = Some(path.clone());
        self.listing.add_test(line, Input::Run { generator, args })
    }
}

impl Programs {
    fn define(&mut self, name: &str, definition: &str) -> Result<(), String> {
        let (path, names) = first_word(definition);
        let names = names.split_whitespace();
        let names = names.map(|name| name.trim_start_matches('$').to_owned());
        let program = (path.to_owned(), names.collect());
        if self.defined.insert(name.to_owned(), program).is_some() {
            return Err(format!("`{name}` is defined twice"));
        }
        if self.default.is_none() || name == "default" {
            self.default = Some(name.to_owned());
        }
        Ok(())
    }

    /// Without a name, the default one.
    fn get(&self, name: Option<&str>, role: &str) -> Result<&(String, Vec<String>), String> {
        let name = name.or(self.default.as_deref()).unwrap_or("default");
        let found = self.defined.get(name);
        found.ok_or_else(|| format!("no earlier line defines the {role} `{name}`"))
    }
}

impl Constraint {
    fn parse(text: &str) -> Result<Constraint, String> {
        static TOKEN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"[<>]=?|=|[^\s<>=]+").expect("a valid pattern"));
        let tokens: Vec<&str> = TOKEN.find_iter(text).map(|token| token.as_str()).collect();
        let fits = |(place, token): (usize, &&str)| match place % 2 {
            0 => token.starts_with('$') || token.parse::<i64>().is_ok(),
            _ => token.starts_with(['<', '>', '=']),
        };
        if tokens.len() < 3
            || tokens.len().is_multiple_of(2)
            || !tokens.iter().enumerate().all(fits)
        {
            return Err(format!(
                "`{text}` is not a constraint such as 1 <= $N <= 100"
            ));
        }
        Ok(Constraint(tokens.into_iter().map(str::to_owned).collect()))
    }

    /// `None` once it comes to an argument that the generator lacks, or that is no integer.
    fn holds(&self, variables: &BTreeMap<String, String>) -> Option<bool> {
        let value = |token: &String| match token.strip_prefix('$') {
            Some(name) => variables.get(name)?.parse::<i64>().ok(),
            None => token.parse().ok(),
        };
        for link in self.0.windows(3).step_by(2) {
            let (left, right) = (value(&link[0])?, value(&link[2])?);
            let holds = match link[1].as_str() {
                "<" => left < right,
                "<=" => left <= right,
                ">" => left > right,
                ">=" => left >= right,
                _ => left == right,
            };
            if !holds {
                return Some(false);
            }
        }
        Some(true)
    }
}
