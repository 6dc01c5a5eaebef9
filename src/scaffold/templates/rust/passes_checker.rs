//! It runs after each pass.

use validators::{check, constant, previous_pass, Verdict};

fn main() {
    check(|input, _, output| {
        if let Some(mut notes) = previous_pass() {
            let (x, decoded): (i64, i64) = (notes.int("x", ..), output.int("x", ..));
            output.require(decoded == x, format!("decoded {x} as {decoded}"));
            return Verdict::accept();
        }
        input.keyword("encode");
        let bits = output.word("bits", 1..=constant("MAX_BITS"));
        let is_binary = bits.chars().all(|bit| "01".contains(bit));
        output.require(is_binary, "only 0 and 1 are allowed");
        Verdict::next_pass(format!("decode {bits}"), input.int::<i64>("x", ..))
    });
}
