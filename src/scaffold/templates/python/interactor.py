from setter import Contestant, Reader, Verdict, constant, interact


def judge(test: Reader, jury: Reader, contestant: Contestant) -> Verdict:
    n, x = test.integer("n"), test.integer("x")
    contestant.send(n)
    for _ in range(constant("MAX_GUESSES")):
        guess = contestant.integer("guess", 1, n)
        contestant.send("higher" if x > guess else "lower" if x < guess else "correct")
        if guess == x:
            return Verdict.accept()
    return Verdict.reject("too many guesses")


interact(judge)
