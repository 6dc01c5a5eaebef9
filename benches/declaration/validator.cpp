// What a setter would write with testlib for the workloads of speed.py; WORKLOAD picks one.
#include "testlib.h"

#include <numeric>

int main(int argc, char **argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 4000000, "n");
    inf.readEoln();
#if WORKLOAD == 0
    inf.readInts(n, 1, 1000000000, "a");
    inf.readEoln();
#elif WORKLOAD == 1
    for (int i = 0; i < n; i++) {
        int l = inf.readInt(1, n, "l");
        inf.readSpace();
        inf.readInt(l, n, "r");
        inf.readEoln();
    }
#elif WORKLOAD == 2
    std::vector<int> part(n + 1);
    std::iota(part.begin(), part.end(), 0);
    auto root = [&](int v) {
        while (part[v] != v) v = part[v] = part[part[v]];
        return v;
    };
    for (int i = 1; i < n; i++) {
        int u = root(inf.readInt(1, n, "u"));
        inf.readSpace();
        int v = root(inf.readInt(1, n, "v"));
        inf.readEoln();
        ensuref(u != v, "the edges form a cycle");
        part[u] = v;
    }
#else
    pattern letters("[a-z]{20,60}");
    for (int i = 0; i < n; i++) {
        inf.readToken(letters, "s");
        inf.readEoln();
    }
#endif
    inf.readEof();
}
