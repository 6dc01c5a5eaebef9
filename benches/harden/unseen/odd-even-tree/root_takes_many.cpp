// Checks for two waiting children everywhere but at the root.
#include <cstdio>
#include <vector>

std::vector<int> adj[100001];
bool failed;

bool needs_parent(int v, int parent) {
    int waiting = 0;
    for (int next : adj[v])
        if (next != parent) waiting += needs_parent(next, v);
    if (waiting > 1 && parent != 0) failed = true;
    return waiting == 0;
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
    if (needs_parent(1, 0)) failed = true;
    puts(failed ? "Ketani" : "Nilswap");
}
