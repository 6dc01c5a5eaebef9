// Too slow: searches from every node.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    vector<vector<int>> next(n + 1);
    for (int u, v; scanf("%d %d", &u, &v) == 2;) {
        next[u].push_back(v);
        next[v].push_back(u);
    }
    auto farthest = [&](int start) {
        vector<int> depth(n + 1, -1), order = {start};
        depth[start] = 0;
        for (int done = 0; done < n; done++)
            for (int node : next[order[done]])
                if (depth[node] < 0) {
                    depth[node] = depth[order[done]] + 1;
                    order.push_back(node);
                }
        return pair(order.back(), depth[order.back()]);
    };
    int best = 0;
    for (int start = 1; start <= n; start++) best = max(best, farthest(start).second);
    printf("%d\n", best);
}
