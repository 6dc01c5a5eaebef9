#include "setter.h"

using namespace setter;

long long heavier_pile(const std::vector<long long> &weights, Reader &answer) {
    long long piles[2] = {0, 0};
    for (long long weight : weights) piles[answer.integer("pile", 1, 2) - 1] += weight;
    return piles[0] > piles[1] ? piles[0] : piles[1];
}

Verdict judge(Reader &input, Reader &jury, Reader &output) {
    std::vector<long long> weights = input.integers("a", input.integer("n"));
    long long best = heavier_pile(weights, jury);
    long long own = heavier_pile(weights, output);
    return Verdict::partial(own <= best ? 1 : double(best) / own, own, " against the jury's ", best);
}

int main(int argc, char **argv) { check(argc, argv, judge); }
