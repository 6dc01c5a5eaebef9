// MAX_BITS comes from [constants].
#include <string>

#include "setter.h"

using namespace setter;

Verdict judge(Reader &input, std::vector<Contestant> &copies) {
    long long x = input.integer("x");
    copies[0].send("encode", x);
    std::string bits = copies[0].word("bits", 1, MAX_BITS);
    copies[0].require(bits.find_first_not_of("01") == bits.npos, "only 0 and 1 are allowed");
    copies[1].send("decode", bits);
    long long decoded = copies[1].integer("x");
    return decoded == x ? Verdict::accept() : Verdict::reject("decoded ", x, " as ", decoded);
}

int main(int argc, char **argv) { manage(argc, argv, judge); }
