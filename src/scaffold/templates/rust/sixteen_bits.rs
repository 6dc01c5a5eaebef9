// Loses the highest bits.
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    match line.trim().split_once(' ') {
        Some(("encode", x)) => println!("{:016b}", x.parse::<u32>().unwrap() % 65536),
        Some(("decode", bits)) => println!("{}", u32::from_str_radix(bits, 2).unwrap()),
        _ => {}
    }
}
