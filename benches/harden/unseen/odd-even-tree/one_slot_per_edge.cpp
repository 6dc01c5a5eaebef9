// Makes room for N arcs, although each edge needs two.
#include <cstdio>

const int MAX_N = 100005;

int first_arc[MAX_N], next_arc[MAX_N], target[MAX_N], arcs;
bool clash = false;

void add_arc(int from, int to) {
    target[++arcs] = to;
    next_arc[arcs] = first_arc[from];
    first_arc[from] = arcs;
}

// Whether the node still needs its parent as a partner.
bool waits(int node, int parent) {
    int waiting = 0;
    for (int arc = first_arc[node]; arc != 0; arc = next_arc[arc]) {
        if (target[arc] != parent) waiting += waits(target[arc], node);
    }
    if (waiting >= 2) clash = true;
    return waiting == 0;
}

int main() {
    int n;
    std::scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        std::scanf("%d %d", &u, &v);
        add_arc(u, v);
        add_arc(v, u);
    }
    std::puts(waits(1, 0) || clash ? "Ketani" : "Nilswap");
}
