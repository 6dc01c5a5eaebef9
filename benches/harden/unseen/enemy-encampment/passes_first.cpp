// Assumes that the players use up the positions without paths before any other.
#include <algorithm>
#include <cstdio>

const int MAX_N = 20, INFINITE = 1000;

int n;
int neighbours[MAX_N];
short lead[1 << MAX_N];

int score(int position, int taken) {
    return __builtin_popcount(neighbours[position] & taken) - __builtin_popcount(neighbours[position] & ~taken);
}

int solve() {
    for (int taken = (1 << n) - 2; taken >= 0; taken--) {
        int best = -INFINITE;
        for (int position = 0; position < n; position++) {
            if (taken >> position & 1) continue;
            best = std::max(best, score(position, taken) - lead[taken | 1 << position]);
        }
        lead[taken] = best;
    }
    int isolated = 0;
    for (int position = 0; position < n; position++) {
        if (neighbours[position] == 0) isolated |= 1 << position;
    }
    return __builtin_popcount(isolated) % 2 == 0 ? lead[isolated] : -lead[isolated];
}

int main() {
    int m;
    std::scanf("%d %d", &n, &m);
    while (m--) {
        int a, b;
        std::scanf("%d %d", &a, &b);
        neighbours[a - 1] |= 1 << (b - 1);
        neighbours[b - 1] |= 1 << (a - 1);
    }
    int result = solve();
    std::puts(result > 0 ? "player 1" : result < 0 ? "player 2" : "tie");
}
