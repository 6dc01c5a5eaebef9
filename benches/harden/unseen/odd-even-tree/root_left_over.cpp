// Roots the tree at its first inner node and forgets that the root needs a partner too.
#include <cstdio>
#include <vector>

std::vector<int> adj[100001];
bool failed;

bool needs_parent(int v, int parent) {
    int waiting = 0;
    for (int next : adj[v])
        if (next != parent) waiting += needs_parent(next, v);
    if (waiting > 1) failed = true;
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
    int root = 1;
    while (root < n && adj[root].size() == 1) root++;
    needs_parent(root, 0);
    puts(failed ? "Ketani" : "Nilswap");
}
