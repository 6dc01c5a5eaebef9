// It runs after each pass. MAX_BITS comes from [constants].
#include <string>

#include "setter.h"

using namespace setter;

Verdict judge(Reader &input, Reader &, Reader &output) {
    if (Reader *notes = previous_pass()) {
        long long x = notes->integer("x"), decoded = output.integer("x");
        return decoded == x ? Verdict::accept() : Verdict::reject("decoded ", x, " as ", decoded);
    }
    input.keyword("encode");
    std::string bits = output.word("bits", 1, MAX_BITS);
    output.require(bits.find_first_not_of("01") == bits.npos, "only 0 and 1 are allowed");
    return Verdict::next_pass("decode " + bits, input.integer("x"));
}

int main(int argc, char **argv) { check(argc, argv, judge); }
