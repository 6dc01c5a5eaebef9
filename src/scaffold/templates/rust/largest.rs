fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let values = input
        .split_whitespace()
        .skip(1)
        .map(|word| word.parse::<i64>().unwrap());
    println!("{}", values.max().unwrap());
}
