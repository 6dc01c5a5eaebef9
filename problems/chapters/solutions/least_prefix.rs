//! Keeps, for each number of chapters, the least total joy at which they can end.

use std::io;

fn most_chapters(k: i64, joys: impl Iterator<Item = i64>) -> usize {
    let mut least = vec![0];
    let (mut total, mut chapters) = (0, 0);
    for joy in joys {
        total += joy;
        chapters = least.partition_point(|&start| start <= total - k);
        if chapters == least.len() {
            least.push(total);
        } else if chapters > 0 {
            least[chapters] = least[chapters].min(total);
        }
    }
    chapters
}

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut next = || tokens.next().unwrap().parse::<i64>().unwrap();
    for _ in 0..next() {
        let (n, k) = (next(), next());
        println!("{}", most_chapters(k, (0..n).map(|_| next())));
    }
}
