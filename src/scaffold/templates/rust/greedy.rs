// Puts each stone on the lighter pile.
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (mut piles, mut chosen) = ([0, 0], Vec::new());
    for weight in input.split_whitespace().skip(1) {
        let pile = if piles[1] < piles[0] { 1 } else { 0 };
        piles[pile] += weight.parse::<i64>().unwrap();
        chosen.push(["1", "2"][pile]);
    }
    println!("{}", chosen.join(" "));
}
