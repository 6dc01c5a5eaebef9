// Prints n integers from low to high. Takes n=, low=, high= and seed=, in that order.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>

int main(int argc, char **argv) {
    if (argc != 5) return 1;
    auto argument = [&](int index) { return std::atoll(std::strchr(argv[index], '=') + 1); };
    long long n = argument(1), low = argument(2), high = argument(3);
    // The engine is the same everywhere; the standard library's distributions are not.
    std::mt19937_64 random(argument(4));
    std::printf("%lld\n", n);
    for (long long i = 1; i <= n; i++) {
        long long offset = random() % (high - low + 1);
        std::printf("%lld%c", low + offset, i < n ? ' ' : '\n');
    }
}
