// Stores node numbers in 16 bits.
#include <cstdio>

int degree[100001];
unsigned short around[100001];
bool used[100001];

int main() {
    int n, pairs = 0;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        degree[u]++, around[u] ^= v;
        degree[v]++, around[v] ^= u;
    }
    for (int i = 1; i <= n; i++) {
        for (int v = i; degree[v] == 1; v = around[v]) {
            int p = around[v];
            degree[v] = 0, degree[p]--, around[p] ^= v;
            if (!used[v] && !used[p]) used[v] = used[p] = true, pairs++;
        }
    }
    puts(2 * pairs == n ? "Nilswap" : "Ketani");
}
