use validators::{constant, manage, Verdict};

fn main() {
    manage(|input, copies| {
        let x: i64 = input.int("x", ..);
        copies[0].send(format!("encode {x}"));
        let bits = copies[0].word("bits", 1..=constant("MAX_BITS"));
        let is_binary = bits.chars().all(|bit| "01".contains(bit));
        copies[0].require(is_binary, "only 0 and 1 are allowed");
        copies[1].send(format!("decode {bits}"));
        let decoded: i64 = copies[1].int("x", ..);
        copies[1].require(decoded == x, format!("decoded {x} as {decoded}"));
        Verdict::accept()
    });
}
