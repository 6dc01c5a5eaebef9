//! The words of constraints on text: its spellings, its letters and its length.

use super::Writer;
use super::formula::number;
use crate::declaration::parse::{Member, Node, Relation, Syntax};
use crate::declaration::pattern::{self, Letters};

/// Text as a Markdown code span, in which nothing has a meaning.
fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest + 1);
    match longest {
        _ if text.is_empty() => "`\"\"`".to_owned(),
        0 => format!("`{text}`"),
        _ => format!("{fence} {text} {fence}"),
    }
}

impl Writer<'_> {
    pub(super) fn about_text(&self, node: &Node) -> Option<String> {
        match &node.syntax {
            Syntax::In(values, members) if self.is_text(&values[0]) => {
                let choices = self.join(&self.spellings(members), "comma", "either")?;
                self.say("is", &[&self.subject(values)?, &choices])
            }
            Syntax::Not(inner) => match &inner.syntax {
                Syntax::In(values, members) if self.is_text(&values[0]) && members.len() > 1 => {
                    let choices = self.join(&self.spellings(members), "comma", "comma")?;
                    let each = |value| self.say("none-of", &[&self.inline(value)?, &choices]);
                    let clauses: Option<Vec<String>> = values.iter().map(each).collect();
                    self.join(&clauses?, "and", "and")
                }
                _ => None,
            },
            Syntax::Matches(values, source) => self.pattern(values, &self.value_of(&source.text)),
            Syntax::Chain(groups, relations)
                if relations[..] == [Relation::Equal]
                    && self.is_text(&groups[0][0])
                    && groups[1].len() == 1 =>
            {
                let text = match &groups[1][0].syntax {
                    Syntax::Quoted(text) | Syntax::Number(text) => text.clone(),
                    Syntax::Name(word) if self.kind(word).is_none() => self.value_of(word),
                    _ => return None,
                };
                self.say("is", &[&self.subject(&groups[0])?, &code(&text)])
            }
            _ => None,
        }
    }

    /// The value of a constant, or else the word itself.
    pub(super) fn value_of(&self, word: &str) -> String {
        match self.declaration.constants.get(word) {
            Some(value) => value.to_string(),
            None => word.to_owned(),
        }
    }

    pub(super) fn spelling(&self, member: &Member) -> String {
        if member.quoted {
            member.text.clone()
        } else {
            self.value_of(&member.text)
        }
    }

    fn spellings(&self, members: &[Member]) -> Vec<String> {
        members.iter().map(|it| code(&self.spelling(it))).collect()
    }

    fn pattern(&self, values: &[Node], source: &str) -> Option<String> {
        let compiled = pattern::compile(source).ok()?;
        let subject = self.subject(values)?;
        let is_one_letter = compiled.shortest == Some(1) && compiled.longest == Some(1);
        let is_repeated =
            compiled.pattern.accepts.len() > 1 && source.ends_with(['+', '*', '}', '$']);
        let Some(letters) = compiled.alphabet.filter(|_| is_one_letter || is_repeated) else {
            return self.say("pattern", &[&subject, &code(source)]);
        };
        let alphabet = self.alphabet(letters)?;
        let consists = |subject: &str| self.say("consists", &[subject, &alphabet]);
        let mut lengths = Vec::new();
        for value in values {
            lengths.push(format!("|{}|", self.formula(value)?.0));
        }
        let lengths = lengths.join(", ");
        let shown = |length: Option<_>| length.map(|length| number(i128::from(length), 0).0);
        let bounds = match (shown(compiled.shortest), shown(compiled.longest)) {
            _ if is_one_letter && values.iter().all(|value| self.is_character(value)) => {
                return consists(&subject);
            }
            (Some(low), Some(high)) if low == high => format!("${lengths} = {low}$"),
            (Some(low), Some(high)) => format!(r"${low} \le {lengths} \le {high}$"),
            (Some(low), None) if low != "0" && low != "1" => format!(r"${lengths} \ge {low}$"),
            (None, Some(high)) => format!(r"${lengths} \le {high}$"),
            _ => return consists(&subject),
        };
        consists(&format!("{subject} ({bounds})"))
    }

    fn is_character(&self, value: &Node) -> bool {
        match &value.syntax {
            Syntax::Name(name) => matches!(self.kind(name), Some(super::Kind::Char)),
            _ => true,
        }
    }

    fn alphabet(&self, letters: Letters) -> Option<String> {
        if letters & pattern::VISIBLE == pattern::VISIBLE {
            return self.say("printable", &[]);
        }
        let classes = [
            (b'a'..=b'z', "lowercase"),
            (b'A'..=b'Z', "uppercase"),
            (b'0'..=b'9', "digits"),
            (b' '..=b' ', "spaces"),
        ];
        let (mut rest, mut names) = (letters, Vec::new());
        for (range, key) in classes {
            let class = range.fold(0, |set: Letters, letter| set | 1 << letter);
            if letters & class == class {
                rest &= !class;
                names.push(self.say(key, &[])?);
            }
        }
        let rest: Vec<u8> = pattern::letters(rest).collect();
        let shown = |letter: &u8| code(&char::from(*letter).to_string());
        let follows =
            |a: &u8, b: &u8| a + 1 == *b && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric();
        let mut others = Vec::new();
        for run in rest.chunk_by(follows) {
            match run {
                [first, _, _, .., last] => others.push(format!("{}–{}", shown(first), shown(last))),
                _ => others.extend(run.iter().map(shown)),
            }
        }
        if rest.len() == 1 {
            names.append(&mut others);
        } else if !others.is_empty() {
            names.push(self.say("characters", &[&self.join(&others, "comma", "both")?])?);
        }
        self.join(&names, "comma", "both")
    }
}
