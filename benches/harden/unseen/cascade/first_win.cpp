// Prints the first winning move, not the smallest.
#include <cstdio>

int below[100001], depth[100001];
long long fish[100001];

int find_depth(int v) {
    if (v != 0 && depth[v] == 0) depth[v] = find_depth(below[v]) + 1;
    return depth[v];
}

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, pool = 0;
        long long k, x = 0, best = 2e18;
        scanf("%d %lld", &n, &k);
        for (int v = 1; v <= n; v++) scanf("%d", &below[v]), depth[v] = 0;
        for (int v = 1; v <= n; v++) scanf("%lld", &fish[v]);
        for (int v = 1; v <= n; v++)
            if (find_depth(v) % 2) x ^= fish[v] % (k + 1);
        for (int v = 1; v <= n && x != 0; v++) {
            bool odd = depth[v] % 2;
            long long now = fish[odd ? v : below[v]] % (k + 1), goal = now ^ x;
            if (goal > k) continue;
            long long amount = ((odd ? now - goal : goal - now) + k + 1) % (k + 1);
            if (amount <= fish[v] && pool == 0) best = amount, pool = v;
        }
        if (pool == 0) puts("lose");
        else printf("%d %lld\n", pool, best);
    }
}
