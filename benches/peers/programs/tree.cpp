// tree n=100 window=5 seed=1: each node hangs from one of the `window` nodes before it.
#include "testlib.h"

int argument(const char *word) { return atoi(strchr(word, '=') + 1); }

int main(int argc, char **argv) {
    registerGen(argc, argv, 1);
    int n = argument(argv[1]), window = argument(argv[2]);
    std::vector<int> label = rnd.perm(n, 1);
    std::vector<std::pair<int, int>> edges;
    for (int node = 1; node < n; node++)
        edges.push_back({label[rnd.next(std::max(0, node - window), node - 1)], label[node]});
    shuffle(edges.begin(), edges.end());
    printf("%d\n", n);
    for (auto [u, v] : edges) printf("%d %d\n", u, v);
}
