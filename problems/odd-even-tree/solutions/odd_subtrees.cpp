// A perfect matching must use exactly the edges that cut the tree into two odd parts,
// and it exists when N is even and there are N / 2 of them. Leaves are folded into
// their neighbours, each found as the xor of the neighbours that remain.
#include <cstdio>

static int degree[100001], neighbours[100001], below[100001];

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1, u, v; i < n && scanf("%d %d", &u, &v) == 2; i++) {
        degree[u]++, neighbours[u] ^= v;
        degree[v]++, neighbours[v] ^= u;
    }
    int odd_cuts = 0;
    for (int start = 1; start <= n; start++) {
        for (int leaf = start; degree[leaf] == 1; leaf = neighbours[leaf]) {
            int parent = neighbours[leaf], size = below[leaf] + 1;
            odd_cuts += size % 2;
            below[parent] += size;
            degree[leaf] = 0;
            degree[parent]--, neighbours[parent] ^= leaf;
        }
    }
    puts(2 * odd_cuts == n ? "Nilswap" : "Ketani");
}
