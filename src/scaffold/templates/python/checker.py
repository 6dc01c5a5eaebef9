from setter import Reader, Verdict, check


def judge(test: Reader, jury: Reader, output: Reader) -> Verdict:
    n = test.integer("n")
    values = test.integers("a", n)
    best = jury.integer("position", 1, n)
    chosen = output.integer("position", 1, n)
    return Verdict.maximum("value", values[best - 1], values[chosen - 1])


check(judge)
