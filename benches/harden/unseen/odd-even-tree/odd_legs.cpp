// Gives Ketani only odd trees and those with two hanging paths of odd length at one node.
#include <cstdio>
#include <vector>

using Tree = std::vector<std::vector<int>>;

bool ketani_wins(const Tree &tree, int n) {
    if (n % 2 == 1) return true;
    std::vector<int> odd_legs(n + 1);
    for (int leaf = 1; leaf <= n; leaf++) {
        if (tree[leaf].size() != 1) continue;
        int previous = leaf, node = tree[leaf][0], length = 1;
        while (tree[node].size() == 2) {
            int next = tree[node][0] + tree[node][1] - previous;
            previous = node;
            node = next;
            length++;
        }
        if (length % 2 == 1 && ++odd_legs[node] == 2) return true;
    }
    return false;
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
