//! The table of sentences, by key and language. Every key has every language.

use std::collections::HashMap;
use std::sync::LazyLock;

static TABLE: LazyLock<HashMap<(&str, &str), &str>> = LazyLock::new(|| {
    let (mut table, mut key) = (HashMap::new(), "");
    for line in include_str!("sentences.txt").lines() {
        if let Some(heading) = line.strip_prefix('[') {
            key = heading.trim_end_matches(']');
        } else if let Some((language, sentence)) = line.split_once(' ')
            && language != "#"
        {
            table.insert((key, language), sentence);
        }
    }
    table
});

/// The sentence with `parts` in place of `{1}`, `{2}` and so on.
pub fn fill(key: &str, language: &str, parts: &[&str]) -> Option<String> {
    let mut rest = *TABLE.get(&(key, language))?;
    let mut sentence = String::new();
    while let Some((before, after)) = rest.split_once('{') {
        let (number, after) = after.split_once('}')?;
        sentence.extend([before, parts.get(number.parse::<usize>().ok()? - 1)?]);
        rest = after;
    }
    Some(sentence + rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_sentence_with_the_same_blanks() {
        let blanks = |sentence: &str| ["{1}", "{2}", "{3}", "{4}"].map(|it| sentence.contains(it));
        let languages: Vec<_> = TABLE.keys().filter(|it| it.0 == "and").collect();
        assert_eq!(languages.len(), 22);
        for (&(key, _), sentence) in TABLE.iter() {
            for (_, language) in &languages {
                assert_eq!(blanks(TABLE[&(key, *language)]), blanks(sentence), "{key}");
            }
        }
    }
}
