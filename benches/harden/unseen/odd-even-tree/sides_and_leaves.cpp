// Takes equal sides and no two leaves at one node to be enough for a perfect matching.
#include <cstdio>
#include <vector>

using Tree = std::vector<std::vector<int>>;

// The nodes at even depth below this one, less those at odd depth.
int balance(const Tree &tree, int node, int parent) {
    int sum = 1;
    for (int child : tree[node]) {
        if (child != parent) sum -= balance(tree, child, node);
    }
    return sum;
}

bool ketani_wins(const Tree &tree, int n) {
    std::vector<int> leaves(n + 1);
    for (int node = 1; node <= n; node++) {
        if (tree[node].size() == 1 && ++leaves[tree[node][0]] == 2) return true;
    }
    return balance(tree, 1, 0) != 0;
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
