// Tries only the claims whose own score is within half a raid of the best.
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
        int scores[MAX_N], top = -INFINITE;
        for (int position = 0; position < n; position++) {
            scores[position] = taken >> position & 1 ? -INFINITE : score(position, taken);
            top = std::max(top, scores[position]);
        }
        int best = -INFINITE;
        for (int position = 0; position < n; position++) {
            if (scores[position] < top - 1) continue;
            best = std::max(best, scores[position] - lead[taken | 1 << position]);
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
        neighbours[a - 1] |= 1 << (b - 1);
        neighbours[b - 1] |= 1 << (a - 1);
    }
    int result = solve();
    std::puts(result > 0 ? "player 1" : result < 0 ? "player 2" : "tie");
}
