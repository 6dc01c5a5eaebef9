mod maximum;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_whitespace();
    // BEGIN SECRET
    assert!(words.next() == Some("INPUT_HEADER"));
    // END SECRET
    let n = words.next().unwrap().parse().unwrap();
    let a: Vec<i32> = words.take(n).map(|word| word.parse().unwrap()).collect();
    let result = maximum::maximum(&a);
    // BEGIN SECRET
    println!("OUTPUT_HEADER");
    // END SECRET
    println!("{result}");
}
