fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let (mut low, mut high): (u32, u32) = (1, lines.next().unwrap().parse().unwrap());
    loop {
        let guess = (low + high) / 2;
        println!("{guess}");
        match lines.next().as_deref() {
            Some("higher") => low = guess + 1,
            Some("lower") => high = guess - 1,
            _ => return,
        }
    }
}
