// Sees a clash at exactly two waiting children, but not at three or more.
#include <cstdio>
#include <vector>

using Tree = std::vector<std::vector<int>>;

bool clash = false;

// Whether the node still needs its parent as a partner.
bool waits(const Tree &tree, int node, int parent) {
    int waiting = 0;
    for (int child : tree[node]) {
        if (child != parent) waiting += waits(tree, child, node);
    }
    if (waiting == 2) clash = true;
    return waiting == 0;
}

bool ketani_wins(const Tree &tree, int n) {
    return n % 2 == 1 || waits(tree, 1, 0) || clash;
}

int main() {
    int n;
    std::scanf("%d", &n);
    Tree tree(n + 1);
    for (int i = 1; i < n; i++) {
        int u, v;
        std::scanf("%d %d", &u, &v);
        tree[u].push_back(v);
        tree[v].push_back(u);
    }
    std::puts(ketani_wins(tree, n) ? "Ketani" : "Nilswap");
}
