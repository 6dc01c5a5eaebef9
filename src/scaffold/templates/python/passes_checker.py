"""It runs after each pass."""

from setter import Reader, Verdict, check, constant, previous_pass


def judge(test: Reader, jury: Reader, output: Reader) -> Verdict:
    notes = previous_pass()
    if notes is not None:
        x, decoded = notes.integer("x"), output.integer("x")
        output.require(decoded == x, f"decoded {x} as {decoded}")
        return Verdict.accept()
    test.keyword("encode")
    bits = output.word("bits", 1, constant("MAX_BITS"))
    output.require(set(bits) <= set("01"), "only 0 and 1 are allowed")
    return Verdict.next_pass(f"decode {bits}", test.integer("x"))


check(judge)
