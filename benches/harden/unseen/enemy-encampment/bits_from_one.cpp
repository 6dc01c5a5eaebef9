// Numbers the bits from 1, but sizes the table for 20 bits.
#include <algorithm>
#include <cstdio>

const int MAX_N = 20, INFINITE = 1000;

int n;
int neighbours[MAX_N + 1];
int lead[(1 << MAX_N) + 5];

int score(int position, int taken) {
    return __builtin_popcount(neighbours[position] & taken) - __builtin_popcount(neighbours[position] & ~taken);
}

int solve() {
    for (int taken = (2 << n) - 4; taken >= 0; taken -= 2) {
        int best = -INFINITE;
        for (int position = 1; position <= n; position++) {
            if (taken >> position & 1) continue;
            best = std::max(best, score(position, taken) - lead[taken | 1 << position]);
        }
        lead[taken] = best;
    }
    return lead[0];
}

int main() {
    int m;
    std::scanf("%d %d", &n, &m);
    while (m--) {
        int a, b;
        std::scanf("%d %d", &a, &b);
        neighbours[a] |= 1 << b;
        neighbours[b] |= 1 << a;
    }
    int result = solve();
    std::puts(result > 0 ? "player 1" : result < 0 ? "player 2" : "tie");
}
