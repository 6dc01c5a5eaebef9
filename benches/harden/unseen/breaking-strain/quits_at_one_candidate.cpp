// Answers a rope with n = 1 at once, and returns instead of going on to the next rope.
#include <algorithm>
#include <cstdio>
#include <vector>

bool holds(long long load) {
    std::printf("? %lld\n", load);
    std::fflush(stdout);
    char reply[8];
    return std::scanf("%7s", reply) == 1 && reply[0] == 'h';
}

int main() {
    int ropes;
    std::scanf("%d", &ropes);
    while (ropes--) {
        long long n;
        int a, b, coins;
        std::scanf("%lld %d %d %d", &n, &a, &b, &coins);
        if (n == 1) {
            std::puts("! 1");
            return 0;
        }
        std::vector<long long> reach(coins + 1, 1);
        for (int c = std::max(a, b); c <= coins; c++) reach[c] = std::min(n, reach[c - a] + reach[c - b]);
        long long low = 1, high = n;
        while (low < high && coins >= b) {
            long long load = low + std::min(reach[coins - b], high - low);
            if (holds(load)) {
                low = load;
                coins -= a;
            } else {
                high = load - 1;
                coins -= b;
            }
        }
        std::printf("! %lld\n", low);
        std::fflush(stdout);
    }
}
