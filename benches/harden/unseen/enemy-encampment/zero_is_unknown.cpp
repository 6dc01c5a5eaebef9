// Marks unsolved sets with 0, and so solves every drawn one again and again.
#include <algorithm>
#include <cstdio>

const int MAX_N = 20, INFINITE = 1000;

int n;
int neighbours[MAX_N];
short lead[1 << MAX_N];

int score(int position, int taken) {
    return __builtin_popcount(neighbours[position] & taken) - __builtin_popcount(neighbours[position] & ~taken);
}

int solve(int taken) {
    if (taken == (1 << n) - 1) return 0;
    if (lead[taken] != 0) return lead[taken];
    int best = -INFINITE;
    for (int position = 0; position < n; position++) {
        if (taken >> position & 1) continue;
        best = std::max(best, score(position, taken) - solve(taken | 1 << position));
    }
    return lead[taken] = best;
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
    int result = solve(0);
    std::puts(result > 0 ? "player 1" : result < 0 ? "player 2" : "tie");
}
