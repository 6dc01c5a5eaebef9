#include "testlib.h"

int main(int argc, char **argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 100000, "n");
    inf.readEoln();
    std::vector<int> leader(n + 1);
    for (int node = 1; node <= n; node++) leader[node] = node;
    auto find = [&](int node) {
        while (leader[node] != node) node = leader[node] = leader[leader[node]];
        return node;
    };
    for (int edge = 1; edge < n; edge++) {
        int u = find(inf.readInt(1, n, "u"));
        inf.readSpace();
        int v = find(inf.readInt(1, n, "v"));
        inf.readEoln();
        ensuref(u != v, "edge %d closes a cycle", edge);
        leader[u] = v;
    }
    inf.readEof();
    return OK_EXIT_CODE;
}
