// MAX_GUESSES comes from [constants].
#include "setter.h"

using namespace setter;

Verdict judge(Reader &input, Reader &, Contestant &contestant) {
    long long n = input.integer("n");
    long long x = input.integer("x");
    contestant.send(n);
    for (int used = 0; used < MAX_GUESSES; used++) {
        long long guess = contestant.integer("guess", 1, n);
        contestant.send(x > guess ? "higher" : x < guess ? "lower" : "correct");
        if (guess == x) return Verdict::accept();
    }
    return Verdict::reject("too many guesses");
}

int main(int argc, char **argv) { interact(argc, argv, judge); }
