// A checker or an interactor for each value of TASK, as in judge.rs.
#include <string>

#include "setter.h"

using namespace setter;

unsigned long long coins(long long amount, Reader &answer) {
    if (answer.keyword("IMPOSSIBLE")) return ~0ULL;
    unsigned long long count = answer.integer<unsigned long long>("count");
    std::vector<int> values = answer.integers<int>("coin", count > 99 ? 99 : (long long)count, 1, 5);
    answer.distinct("coin", values);
    for (int value : values) amount -= value;
    answer.require(amount == 0, "wrong sum");
    return count;
}

Verdict fewest_coins(Reader &input, Reader &jury, Reader &output) {
    long long amount = input.integer("amount");
    unsigned long long best = coins(amount, jury);
    return Verdict::minimum("count", best, coins(amount, output));
}

Verdict words(Reader &, Reader &, Reader &output) {
    std::string reply = output.one_of("reply", {"yes", "no"});
    std::string name = output.word("name", 2, 3);
    output.keyword("-");
    return Verdict::accept().noting(reply, '|', name, '|', output.text("motto", 0, 20));
}

Verdict order(Reader &input, Reader &, Reader &output) {
    std::vector<long long> values = output.integers("p", input.integer("n"));
    output.permutation("p", values);
    return Verdict::accept().noting(values[1]);
}

Verdict passes(Reader &input, Reader &, Reader &output) {
    if (Reader *notes = previous_pass()) return Verdict::maximum("x", notes->integer("x", 0), output.integer("x", 0, 9));
    return Verdict::next_pass(output.word("code"), input.integer("secret"));
}

Verdict relay(Reader &input, std::vector<Contestant> &copies) {
    copies[0].send(input.integer("secret"));
    copies[1].send(copies[0].word("code", 1, 3));
    return Verdict::partial(copies[1].decimal("x"), "relayed");
}

Verdict guessing(Reader &input, Reader &, Contestant &contestant) {
    long long secret = input.integer("secret");
    contestant.send("ready");
    for (int used = 0; used < 3; used++) {
        long long guess = contestant.integer("guess", 1, 7);
        contestant.send((secret > guess) - (secret < guess));
        if (guess == secret) return Verdict::accept();
    }
    contestant.reject("out of guesses");
}

int main(int argc, char **argv) {
    std::string task = getenv("TASK");
    if (task == "coins") check(argc, argv, fewest_coins);
    if (task == "words") check(argc, argv, words);
    if (task == "order") check(argc, argv, order);
    if (task == "passes") check(argc, argv, passes);
    if (task == "relay") manage(argc, argv, relay);
    if (task == "guess") interact(argc, argv, guessing);
    check(argc, argv, [](Reader &, Reader &, Reader &output) {
        return Verdict::partial(output.decimal("x", -9, 2), "scored");
    });
}
