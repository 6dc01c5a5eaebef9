//! Shrinking and changing an input whose format is unknown. The edits are guesses, and the
//! validator sorts them out.

mod lists;

use std::borrow::Cow;

use generators::Rng;

use lists::List;

/// Up to this length, every two items of a list are tried together: many failures need an even size.
const PAIRED_UP_TO: usize = 16;

/// Lines of words.
#[derive(Clone)]
struct Text<'a>(Vec<Vec<Cow<'a, str>>>);

/// A line, and a word of it.
type Spot = (usize, usize);

impl<'a> Text<'a> {
    fn parse(input: &'a str) -> Text<'a> {
        Text(
            input
                .lines()
                .map(|line| line.split_ascii_whitespace().map(Cow::from).collect())
                .collect(),
        )
    }

    fn number(&self, (line, word): Spot) -> Option<i64> {
        let word = self.0.get(line)?.get(word)?;
        word.parse()
            .ok()
            .filter(|number: &i64| number.to_string() == *word)
    }

    fn set(&mut self, (line, word): Spot, to: impl ToString) {
        self.0[line][word] = to.to_string().into();
    }

    fn spots(&self) -> Vec<Spot> {
        let words =
            |(line, words): (usize, &Vec<_>)| (0..words.len()).map(move |word| (line, word));
        self.0.iter().enumerate().flat_map(words).collect()
    }

    fn render(&self) -> String {
        self.0.iter().map(|line| line.join(" ") + "\n").collect()
    }
}

/// Tells whether an input is valid and still fails; `None` once time is up.
pub type StillFails<'a> = &'a mut dyn FnMut(&[u8]) -> Option<bool>;

/// The smallest failing input that dropping items and lowering numbers leads to.
pub fn shrink(input: &[u8], still_fails: StillFails) -> Vec<u8> {
    let Ok(best) = String::from_utf8(input.to_vec()) else {
        return input.to_vec();
    };
    let mut shrinker = Shrinker { best, still_fails };
    shrinker.run();
    shrinker.best.into_bytes()
}

struct Shrinker<'a> {
    best: String,
    still_fails: StillFails<'a>,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Option<()> {
        loop {
            let before = self.best.clone();
            let mut list = 0;
            while self.shorten(list)? {
                list += 1;
            }
            self.lower_numbers()?;
            if self.best == before {
                return Some(());
            }
        }
    }

    fn attempt(&mut self, text: &Text) -> Option<bool> {
        let candidate = text.render();
        let fails = candidate != self.best && (self.still_fails)(candidate.as_bytes())?;
        if fails {
            self.best = candidate;
        }
        Some(fails)
    }

    /// Drops what it can from one list, and tells whether there is such a list.
    fn shorten(&mut self, index: usize) -> Option<bool> {
        let mut chunk = usize::MAX;
        'anew: loop {
            let current = self.best.clone();
            let text = Text::parse(&current);
            let lists = List::guess(&text);
            let Some(list) = lists.get(index) else {
                return Some(false);
            };
            let length = list.len();
            chunk = chunk.min(length.div_ceil(2));
            while chunk > 0 {
                // A list that is long and will not shrink is most likely a wrong guess.
                for start in (0..length).step_by(chunk).take(4 * PAIRED_UP_TO) {
                    let dropped: Vec<usize> = (start..length.min(start + chunk)).collect();
                    if self.attempt(&list.without(&text, &dropped))? {
                        continue 'anew;
                    }
                }
                chunk = if chunk > 3 { chunk / 4 * 2 } else { chunk - 1 };
            }
            for second in (0..length).filter(|_| length <= PAIRED_UP_TO) {
                for first in 0..second {
                    if self.attempt(&list.without(&text, &[first, second]))? {
                        continue 'anew;
                    }
                }
            }
            return Some(true);
        }
    }

    fn lower_numbers(&mut self) -> Option<()> {
        let current = self.best.clone();
        let mut text = Text::parse(&current);
        for spot in text.spots().into_iter().take(400) {
            let Some(mut kept) = text.number(spot) else {
                continue;
            };
            let mut step = kept;
            while step != 0 {
                text.set(spot, kept - step);
                if self.attempt(&text)? {
                    kept -= step;
                }
                step = if step.unsigned_abs() > 2 * kept.unsigned_abs() {
                    kept
                } else {
                    step / 2
                };
            }
            text.set(spot, kept);
        }
        Some(())
    }
}

/// One small edit, which may well be invalid.
pub fn change(input: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let mut text = Text::parse(std::str::from_utf8(input).ok()?);
    let spots = text.spots();
    if spots.is_empty() {
        return None;
    }
    if rng.chance(0.3) {
        let lists = List::guess(&text);
        let list = lists.get(rng.int(0..lists.len().max(1)))?;
        let item = rng.int(0..list.len());
        let changed = if rng.chance(0.4) {
            list.without(&text, &[item])
        } else {
            list.with_copy(&text, item)
        };
        return Some(changed.render().into_bytes());
    }
    let (spot, other) = (*rng.pick(&spots), *rng.pick(&spots));
    let (word, other_word) = (
        text.0[spot.0][spot.1].clone(),
        text.0[other.0][other.1].clone(),
    );
    match (rng.int(0..5), text.number(spot)) {
        (0, _) => text.set(spot, other_word),
        (1, _) => {
            text.set(spot, other_word);
            text.set(other, word);
        }
        (2 | 3, Some(number)) => {
            let power = 10i64.pow(rng.int(0..=9));
            text.set(
                spot,
                *rng.pick(&[
                    number.saturating_add(1),
                    number.saturating_sub(1),
                    number.saturating_mul(2),
                    number / 2,
                    power,
                ]),
            );
        }
        _ => {
            let mut letters: Vec<char> = word.chars().collect();
            let known: Vec<char> = word.chars().chain(other_word.chars()).collect();
            let at = rng.int(0..letters.len());
            letters[at] = *rng.pick(&known);
            text.set(spot, String::from_iter(letters));
        }
    }
    Some(text.render().into_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(input: &str, fails: impl Fn(Vec<Vec<i64>>) -> bool) -> String {
        let mut still_fails = |input: &[u8]| {
            let numbers = |line: &str| {
                line.split(' ')
                    .map(str::parse)
                    .collect::<Result<Vec<_>, _>>()
            };
            let lines: Result<Vec<_>, _> = std::str::from_utf8(input)
                .unwrap()
                .lines()
                .map(numbers)
                .collect();
            Some(lines.is_ok_and(&fails))
        };
        String::from_utf8(shrink(input.as_bytes(), &mut still_fails)).unwrap()
    }

    #[test]
    fn cases_elements_and_values_go() {
        let fails = |lines: Vec<Vec<i64>>| {
            let cases = lines.get(1..).unwrap_or_default();
            let is_case = |case: &[Vec<i64>]| case.len() == 2 && case[0] == [case[1].len() as i64];
            lines.first() == Some(&vec![cases.len() as i64 / 2])
                && cases.chunks(2).all(is_case)
                && cases
                    .chunks(2)
                    .any(|case| case[1].iter().any(|&value| value >= 37))
        };
        assert_eq!(
            shrunk("3\n2\n1 2\n5\n4 9 900 3 8\n3\n7 7 7\n", fails),
            "1\n1\n37\n"
        );
    }

    #[test]
    fn trees_are_contracted_and_renumbered() {
        let fails = |lines: Vec<Vec<i64>>| {
            let Some(&[n]) = lines.first().map(Vec::as_slice) else {
                return false;
            };
            let mut labels = lines[1..].concat();
            let has_fork = labels
                .iter()
                .any(|v| labels.iter().filter(|&other| other == v).count() >= 3);
            labels.sort_unstable();
            labels.dedup();
            lines.len() as i64 == n && labels == Vec::from_iter(1..=n) && n % 2 == 0 && has_fork
        };
        let tree = "10\n1 2\n2 3\n3 4\n4 5\n5 6\n6 7\n4 8\n8 9\n9 10\n";
        assert!(shrunk(tree, fails).starts_with("4\n"));
    }

    #[test]
    fn any_text_can_be_changed() {
        let mut rng = Rng::new(1);
        for start in [
            "",
            "\n\n",
            "é 3\néé\n",
            "2 1\n1 2\n",
            "-9223372036854775808\n",
            "2 2\n.#\n#.\n",
        ] {
            let mut input = start.as_bytes().to_vec();
            for _ in 0..300 {
                input = change(&input, &mut rng).unwrap_or(input);
            }
            assert!(shrink(&input, &mut |_| Some(true)).len() <= input.len().max(1));
        }
    }
}
