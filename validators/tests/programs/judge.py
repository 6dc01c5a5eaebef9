"""A checker or an interactor for each value of TASK, as in judge.rs."""

from setter import (
    Contestant,
    Reader,
    Verdict,
    check,
    constant,
    interact,
    manage,
    previous_pass,
)


def coins(amount: int, answer: Reader) -> int:
    if answer.keyword("IMPOSSIBLE"):
        return 2**64
    count = answer.integer("count", 0, 2**64 - 1)
    values = answer.integers("coin", count, 1, 5)
    answer.distinct("coin", values)
    answer.require(sum(values) == amount, "wrong sum")
    return count


def fewest_coins(test: Reader, jury: Reader, output: Reader) -> Verdict:
    amount = test.integer("amount")
    return Verdict.minimum("count", coins(amount, jury), coins(amount, output))


def score(test: Reader, jury: Reader, output: Reader) -> Verdict:
    return Verdict.partial(output.decimal("x", high=2), "scored")


def words(test: Reader, jury: Reader, output: Reader) -> Verdict:
    reply = output.one_of("reply", ["yes", "no"])
    name = output.word("name", 2, 3)
    output.keyword("-")
    return Verdict.accept().noting(f"{reply}|{name}|{output.text('motto', 0, 20)}")


def order(test: Reader, jury: Reader, output: Reader) -> Verdict:
    values = output.integers("p", test.integer("n"), -(2**63), 2**63 - 1)
    output.permutation("p", values)
    return Verdict.accept().noting(values[1])


def passes(test: Reader, jury: Reader, output: Reader) -> Verdict:
    notes = previous_pass()
    if notes is None:
        return Verdict.next_pass(output.word("code"), test.integer("secret"))
    return Verdict.maximum("x", notes.integer("x", 0), output.integer("x", 0, 9))


def relay(test: Reader, copies: list[Contestant]) -> Verdict:
    copies[0].send(test.integer("secret"))
    copies[1].send(copies[0].word("code", 1, 3))
    return Verdict.partial(copies[1].decimal("x"), "relayed")


def guessing(test: Reader, jury: Reader, contestant: Contestant) -> Verdict:
    secret = test.integer("secret")
    contestant.send("ready")
    for _ in range(3):
        guess = contestant.integer("guess", 1, 7)
        contestant.send((secret > guess) - (secret < guess))
        if guess == secret:
            return Verdict.accept()
    contestant.reject("out of guesses")


task = constant("TASK", str)
if task == "guess":
    interact(guessing)
if task == "relay":
    manage(relay)
checkers = {"score": score, "words": words, "order": order, "passes": passes}
check(checkers.get(task, fewest_coins))
