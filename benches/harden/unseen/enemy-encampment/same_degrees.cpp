// Treats positions with equal numbers of taken and of free neighbours as interchangeable.
#include <cstdio>

int n, m;
int adj[20];
short memo[1 << 20];
bool seen[1 << 20];

int gain(int v, int left) {
    return __builtin_popcount(adj[v] & ~left) - __builtin_popcount(adj[v] & left);
}

int solve(int left) {
    if (left == 0) return 0;
    if (seen[left]) return memo[left];
    int best = -999;
    int tried[20] = {};
    for (int rest = left; rest; rest &= rest - 1) {
        int v = __builtin_ctz(rest);
        int degree = __builtin_popcount(adj[v]), open = __builtin_popcount(adj[v] & left);
        if (tried[degree] >> open & 1) continue;
        tried[degree] |= 1 << open;
        int score = gain(v, left) - solve(left ^ 1 << v);
        if (score > best) best = score;
    }
    seen[left] = true;
    return memo[left] = best;
}

int main() {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) {
        int a, b;
        scanf("%d %d", &a, &b);
        adj[a - 1] |= 1 << (b - 1);
        adj[b - 1] |= 1 << (a - 1);
    }
    int lead = solve((1 << n) - 1);
    puts(lead > 0 ? "player 1" : lead < 0 ? "player 2" : "tie");
}
