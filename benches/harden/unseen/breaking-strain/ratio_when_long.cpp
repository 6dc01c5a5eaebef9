// Plans exactly for up to 100000 candidates, and splits longer intervals in the limiting ratio.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

const int EXACT = 100000;

// The best size of the lower part for each number of candidates.
std::vector<int> plan(int a, int b) {
    std::vector<int> lower(EXACT + 1), cost(EXACT + 1);
    for (int size = 2, part = 1; size <= EXACT; size++) {
        auto worst = [&](int below) { return std::max(cost[below] + b, cost[size - below] + a); };
        if (part + 1 < size && worst(part + 1) < worst(part)) part++;
        lower[size] = part;
        cost[size] = worst(part);
    }
    return lower;
}

// The share x^b of the lower part, where x^a + x^b = 1.
long double lower_share(int a, int b) {
    long double low = 0, high = 1;
    for (int round = 0; round < 70; round++) {
        long double x = (low + high) / 2;
        if (std::pow(x, a) + std::pow(x, b) < 1) low = x;
        else high = x;
    }
    return std::pow(low, b);
}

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
        std::vector<int> lower = plan(a, b);
        long double share = lower_share(a, b);
        long long low = 1, high = n;
        while (low < high) {
            long long size = high - low + 1;
            long long load = low + (size <= EXACT ? lower[size] : std::llround(size * share));
            if (holds(load)) low = load;
            else high = load - 1;
        }
        std::printf("! %lld\n", low);
        std::fflush(stdout);
    }
}
