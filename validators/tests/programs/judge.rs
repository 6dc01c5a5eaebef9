//! A checker or an interactor for each value of `TASK`. `judge.cpp` and `judge.py` do the same.

use validators::{check, constant, interact, manage, previous_pass, Contestant, Reader, Verdict};

fn main() {
    match constant::<String>("TASK").as_str() {
        "coins" => check(|input, jury, output| {
            let amount = input.int("amount", ..);
            Verdict::minimum("count", coins(amount, jury), coins(amount, output))
        }),
        "score" => check(|_, _, output| Verdict::partial(output.decimal("x", ..2.0), "scored")),
        "words" => check(|_, _, output| words(output)),
        "order" => check(order),
        "relay" => manage(relay),
        "passes" => check(passes),
        _ => interact(guessing),
    }
}

fn coins(amount: u64, answer: &mut Reader) -> usize {
    if answer.keyword("IMPOSSIBLE") {
        return usize::MAX;
    }
    let count = answer.int("count", ..);
    let coins = answer.ints("coin", count, 1..=5);
    answer.distinct("coin", &coins);
    answer.require(coins.iter().sum::<u64>() == amount, "wrong sum");
    count
}

fn words(output: &mut Reader) -> Verdict {
    let reply = output.one_of("reply", &["yes", "no"]);
    let name = output.word("name", 2..=3);
    output.keyword("-");
    let motto = output.text("motto", ..=20);
    Verdict::accept().noting(format!("{reply}|{name}|{motto}"))
}

fn order(input: &mut Reader, _: &mut Reader, output: &mut Reader) -> Verdict {
    let order: Vec<i64> = output.ints("p", input.int("n", ..), ..);
    output.permutation("p", &order);
    Verdict::accept().noting(order[1])
}

fn passes(input: &mut Reader, _: &mut Reader, output: &mut Reader) -> Verdict {
    match previous_pass() {
        None => Verdict::next_pass(output.word("code", ..), input.int::<i32>("secret", ..)),
        Some(mut notes) => Verdict::maximum("x", notes.int("x", 0..), output.int("x", 0..=9)),
    }
}

fn relay(input: &mut Reader, copies: &mut [Contestant]) -> Verdict {
    copies[0].send(input.int::<i32>("secret", ..));
    let code = copies[0].word("code", 1..=3);
    copies[1].send(code);
    Verdict::partial(copies[1].decimal("x", ..), "relayed")
}

fn guessing(input: &mut Reader, _: &mut Reader, contestant: &mut Contestant) -> Verdict {
    let secret: i32 = input.int("secret", ..);
    contestant.send("ready");
    for _ in 0..3 {
        let guess = contestant.int("guess", 1..=7);
        contestant.send(secret.cmp(&guess) as i8);
        if guess == secret {
            return Verdict::accept();
        }
    }
    contestant.reject("out of guesses")
}
