// Stops filling the table when it reaches n, but still looks up the entries for spare coins.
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
        std::vector<long long> reach(coins + 1, 1);
        for (int c = std::max(a, b); c <= coins; c++) {
            reach[c] = reach[c - a] + reach[c - b];
            if (reach[c] >= n) break;
        }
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
