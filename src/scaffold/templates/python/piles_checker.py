from setter import Reader, Verdict, check


def heavier_pile(weights: list[int], answer: Reader) -> int:
    piles = [0, 0]
    for weight in weights:
        piles[answer.integer("pile", 1, 2) - 1] += weight
    return max(piles)


def judge(test: Reader, jury: Reader, output: Reader) -> Verdict:
    weights = test.integers("a", test.integer("n"))
    best, own = heavier_pile(weights, jury), heavier_pile(weights, output)
    return Verdict.partial(min(1, best / own), f"{own} against the jury's {best}")


check(judge)
