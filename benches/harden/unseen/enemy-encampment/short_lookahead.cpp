// Plays the game out with each player looking only five claims ahead.
#include <algorithm>
#include <cstdio>

const int MAX_N = 20, INFINITE = 1000, DEPTH = 5;

int n;
int neighbours[MAX_N];

int score(int position, int taken) {
    return __builtin_popcount(neighbours[position] & taken) - __builtin_popcount(neighbours[position] & ~taken);
}

int search(int taken, int depth) {
    if (depth == 0 || taken == (1 << n) - 1) return 0;
    int best = -INFINITE;
    for (int position = 0; position < n; position++) {
        if (taken >> position & 1) continue;
        best = std::max(best, score(position, taken) - search(taken | 1 << position, depth - 1));
    }
    return best;
}

int solve() {
    int taken = 0, lead = 0;
    for (int turn = 0; turn < n; turn++) {
        int best = -INFINITE, choice = 0;
        for (int position = 0; position < n; position++) {
            if (taken >> position & 1) continue;
            int value = score(position, taken) - search(taken | 1 << position, DEPTH - 1);
            if (value > best) {
                best = value;
                choice = position;
            }
        }
        lead += turn % 2 == 0 ? score(choice, taken) : -score(choice, taken);
        taken |= 1 << choice;
    }
    return lead;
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
