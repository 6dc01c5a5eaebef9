use validators::validate;

fn main() {
    validate(|input| {
        let n: usize = input.int("n", 2..=100_000);
        input.newline();
        input.graph(n, n - 1).tree();
    });
}
