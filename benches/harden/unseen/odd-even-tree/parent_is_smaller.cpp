// Assumes that a parent has a smaller number than its children.
#include <cstdio>

int parent[100001];
bool used[100001];

int main() {
    int n, pairs = 0;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        parent[u > v ? u : v] = u < v ? u : v;
    }
    for (int v = n; v > 1; v--) {
        if (used[v] || used[parent[v]]) continue;
        used[v] = used[parent[v]] = true;
        pairs++;
    }
    puts(2 * pairs == n ? "Nilswap" : "Ketani");
}
