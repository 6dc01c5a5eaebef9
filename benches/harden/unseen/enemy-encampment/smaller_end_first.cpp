// Reads only the upper half of the matrix, as if each path named its smaller end first.
#include <algorithm>
#include <cstdio>

const int MAX_N = 20, INFINITE = 1000;

int n;
bool joined[MAX_N][MAX_N];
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
    return lead[0];
}

int main() {
    int m;
    std::scanf("%d %d", &n, &m);
    while (m--) {
        int a, b;
        std::scanf("%d %d", &a, &b);
        joined[a - 1][b - 1] = true;
    }
    for (int a = 0; a < n; a++) {
        for (int b = a + 1; b < n; b++) {
            if (!joined[a][b]) continue;
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a;
        }
    }
    int result = solve();
    std::puts(result > 0 ? "player 1" : result < 0 ? "player 2" : "tie");
}
