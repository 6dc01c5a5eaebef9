// Only compares the numbers of nodes at even and at odd depth.
#include <cstdio>
#include <vector>

std::vector<int> adj[100001];

int balance(int v, int parent) {
    int sum = 1;
    for (int next : adj[v])
        if (next != parent) sum -= balance(next, v);
    return sum;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        adj[u].push_back(v);
        adj[v].push_back(u);
    }
    puts(balance(1, 0) != 0 ? "Ketani" : "Nilswap");
}
