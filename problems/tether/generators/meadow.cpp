// Prints a meadow. Takes shape=, n=, k=, size= (the largest coordinate) and seed=, in that order.
#include <cstdio>
#include <cstdlib>
#include <cstring>

unsigned long long state;

long long between(long long low, long long high) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (long long)(state >> 24) % (high - low + 1);
}

long long square_root(long long square) {
    long long root = 0;
    for (long long step = 1 << 30; step > 0; step /= 2)
        if ((root + step) * (root + step) <= square) root += step;
    return root;
}

int main(int argc, char **argv) {
    if (argc != 6) return 1;
    auto value = [&](int index) { return std::strchr(argv[index], '=') + 1; };
    auto is = [&](const char *shape) { return std::strcmp(value(1), shape) == 0; };
    long long n = std::atoll(value(2)), k = std::atoll(value(3)), size = std::atoll(value(4));
    state = std::atoll(value(5));
    auto inside = [&](long long z) { return z < -size ? -size : z > size ? size : z; };
    long long a = -size, b = between(-size, 0), c = size, d = between(0, size);
    std::printf("%lld %lld\n%lld %lld %lld %lld\n", n, k, a, b, c, d);
    while (n--) {
        long long x = between(-size, size), y = between(-size, size);
        if (is("ring")) {
            y = (y < 0 ? -1 : 1) * square_root(size * size - x * x);
        } else if (is("verge") || is("clusters")) {
            long long steps = is("verge") ? 2 * size : 30, spread = is("verge") ? 2 : 50;
            long long step = between(0, steps);
            x = a + (c - a) * step / steps + between(-spread, spread);
            y = b + (d - b) * step / steps + between(-spread, spread);
        } else if (!is("scatter")) {
            return 1;
        }
        std::printf("%lld %lld\n", inside(x), inside(y));
    }
}
