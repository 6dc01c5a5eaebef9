//! A validator with one format for each value of `FORMAT`.

use validators::{constant, validate, Graph, Input};

fn main() {
    let format: String = constant("FORMAT");
    validate(|input| match format.split_once(' ') {
        Some(("word", pattern)) => drop(line(input, |input| input.word("s", 0..=9, pattern))),
        Some(("array", rule)) => array(input, rule),
        Some(("graph", rule)) => graph(input, rule),
        _ => other(input, &format),
    });
}

fn line<T>(input: &mut Input, read: impl FnOnce(&mut Input) -> T) -> T {
    let value = read(input);
    input.newline();
    value
}

fn other(input: &mut Input, format: &str) {
    match format {
        "pair" => {
            let n = input.int("n", 1..=constant("MAX_N"));
            input.int("k", -5..n);
            input.newline();
        }
        "echo" => {
            while !input.at_end() {
                match input.one_of("type", &["i", "u"]) {
                    "i" => println!("{}", input.int::<i64>("x", ..)),
                    _ => println!("{}", input.int::<u64>("x", ..)),
                }
                input.newline();
            }
        }
        "decimal" => println!("{}", line(input, |i| i.decimal("p", -0.1..=1.0, 0..=25))),
        "price" => println!("{}", line(input, |i| i.decimal("p", 0.0..=9.0, 2..=2))),
        "title" => {
            input.int("id", 1..=9);
            println!("{}", line(input, |i| i.text("title", 3..=5, "[a-z é]+")));
        }
        "sum" => {
            let mut sum = 0;
            while !input.at_newline() {
                sum += input.int("a", 0..=9);
            }
            input.within("sum(a)", sum, 1..=10);
            input.require(sum != 7, "the sum must not be 7");
            input.newline();
        }
        "parents" => {
            let mut tree = Graph::zero_based(3);
            for child in 1..3 {
                tree.add(input.int("parent", 0..=9), child);
            }
            input.newline();
            tree.tree();
        }
        "unfinished" => println!("{}", input.int("n", 1..=9)),
        _ => unreachable!(),
    }
}

fn array(input: &mut Input, rule: &str) {
    let n = line(input, |input| input.int("n", ..));
    let a: Vec<i64> = line(input, |input| input.ints("a", n, ..));
    match rule {
        "distinct" => input.distinct("a", &a),
        "sorted" => input.sorted("a", &a),
        "increasing" => input.increasing("a", &a),
        _ => input.permutation("a", &a),
    }
}

fn graph(input: &mut Input, rule: &str) {
    let (n, m) = line(input, |input| (input.int("n", ..), input.int("m", ..)));
    let graph = input.graph(n, m);
    match rule {
        "simple" => graph.simple(),
        "simple_directed" => graph.simple_directed(),
        "connected" => graph.connected(),
        "forest" => graph.forest(),
        "tree" => graph.tree(),
        _ => graph.acyclic(),
    };
}
