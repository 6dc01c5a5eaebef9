from setter import Contestant, Reader, Verdict, constant, manage


def judge(test: Reader, copies: list[Contestant]) -> Verdict:
    x = test.integer("x")
    copies[0].send("encode", x)
    bits = copies[0].word("bits", 1, constant("MAX_BITS"))
    copies[0].require(set(bits) <= set("01"), "only 0 and 1 are allowed")
    copies[1].send("decode", bits)
    decoded = copies[1].integer("x")
    copies[1].require(decoded == x, f"decoded {x} as {decoded}")
    return Verdict.accept()


manage(judge)
