// Wrong: equal sides in the two-colouring are needed for a perfect matching, but not enough,
// even when no node has two leaves as neighbours.
#include <cstdio>
#include <vector>

static std::vector<int> adjacent[100001];
static int on_side[2];
static bool two_leaves;

static void colour(int node, int parent, int side) {
    on_side[side]++;
    int leaves = 0;
    for (int next : adjacent[node]) {
        if (adjacent[next].size() == 1 && ++leaves == 2) two_leaves = true;
        if (next != parent) colour(next, node, 1 - side);
    }
}

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1, u, v; i < n && scanf("%d %d", &u, &v) == 2; i++) {
        adjacent[u].push_back(v);
        adjacent[v].push_back(u);
    }
    colour(1, 0, 0);
    puts(two_leaves || on_side[0] != on_side[1] ? "Ketani" : "Nilswap");
}
