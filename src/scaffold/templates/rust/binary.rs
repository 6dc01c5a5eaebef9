fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    match line.trim().split_once(' ') {
        Some(("encode", x)) => println!("{:020b}", x.parse::<u32>().unwrap()),
        Some(("decode", bits)) => println!("{}", u32::from_str_radix(bits, 2).unwrap()),
        _ => {}
    }
}
