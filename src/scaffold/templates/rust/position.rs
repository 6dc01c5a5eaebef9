fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let values = input
        .split_whitespace()
        .skip(1)
        .map(|word| word.parse::<i64>().unwrap());
    let (position, _) = (1..).zip(values).max_by_key(|&(_, value)| value).unwrap();
    println!("{position}");
}
