#include "setter.h"

using namespace setter;

Verdict judge(Reader &input, Reader &jury, Reader &output) {
    long long n = input.integer("n");
    std::vector<long long> values = input.integers("a", n);
    long long best = jury.integer("position", 1, n);
    long long chosen = output.integer("position", 1, n);
    return Verdict::maximum("value", values[best - 1], values[chosen - 1]);
}

int main(int argc, char **argv) { check(argc, argv, judge); }
