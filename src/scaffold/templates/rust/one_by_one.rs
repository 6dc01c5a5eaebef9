// Needs far too many guesses.
fn main() {
    let mut replies = std::io::stdin().lines().skip(1).map(Result::unwrap);
    for guess in 1.. {
        println!("{guess}");
        if replies.next().as_deref() != Some("higher") {
            return;
        }
    }
}
