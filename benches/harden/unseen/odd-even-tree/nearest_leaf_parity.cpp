// Decides whether a node needs its parent by the parity of the distance to the nearest leaf below it.
#include <cstdio>
#include <vector>

using Tree = std::vector<std::vector<int>>;

bool clash = false;

int distance_to_leaf(const Tree &tree, int node, int parent) {
    int nearest = 0, waiting = 0;
    for (int child : tree[node]) {
        if (child == parent) continue;
        int distance = distance_to_leaf(tree, child, node);
        waiting += distance % 2 == 0;
        if (nearest == 0 || distance + 1 < nearest) nearest = distance + 1;
    }
    if (waiting >= 2) clash = true;
    return nearest;
}

bool ketani_wins(const Tree &tree, int n) {
    return n % 2 == 1 || distance_to_leaf(tree, 1, 0) % 2 == 0 || clash;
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
