//! Keeps the head and the tail of a stream of any length.

const PART: usize = 4096;

#[derive(Default)]
pub struct Excerpt {
    head: Vec<u8>,
    tail: Vec<u8>,
    length: u64,
}

impl Excerpt {
    pub fn push(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        let (head, rest) = bytes.split_at(bytes.len().min(PART - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail
            .extend_from_slice(&rest[rest.len().saturating_sub(PART)..]);
        self.tail.drain(..self.tail.len().saturating_sub(PART));
    }

    pub fn into_text(mut self) -> String {
        let left_out = self.length - (self.head.len() + self.tail.len()) as u64;
        if left_out > 0 {
            let gap = format!("\n[{left_out} bytes left out]\n");
            self.head.extend_from_slice(gap.as_bytes());
        }
        self.head.append(&mut self.tail);
        String::from_utf8_lossy(&self.head).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excerpt(text: &str, chunk: usize) -> String {
        let mut excerpt = Excerpt::default();
        text.as_bytes().chunks(chunk).for_each(|c| excerpt.push(c));
        excerpt.into_text()
    }

    #[test]
    fn a_short_stream_is_whole_even_with_a_letter_across_the_middle() {
        let text = format!("a{}", "é".repeat(PART - 1));
        assert_eq!(excerpt(&text, 7), text);
    }

    #[test]
    fn a_long_stream_loses_its_middle() {
        let (head, tail) = ("h".repeat(PART), "t".repeat(PART));
        let text = format!("{head}{}{tail}", "m".repeat(10_000));
        for chunk in [1, 1000, 100_000] {
            let expected = format!("{head}\n[10000 bytes left out]\n{tail}");
            assert_eq!(excerpt(&text, chunk), expected);
        }
    }
}
