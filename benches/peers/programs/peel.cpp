// The diameter of a tree: peels off leaves, and joins the two tallest branches of each node.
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
    vector<int> degree(n + 1), height(n + 1), leaves;
    for (int node = 1; node <= n; node++)
        if ((degree[node] = next[node].size()) == 1) leaves.push_back(node);
    int best = 0;
    for (int done = 0; done < n - 1; done++) {
        int leaf = leaves[done];
        degree[leaf] = 0;
        for (int node : next[leaf])
            if (degree[node] > 0) {
                best = max(best, height[node] + height[leaf] + 1);
                height[node] = max(height[node], height[leaf] + 1);
                if (--degree[node] == 1) leaves.push_back(node);
            }
    }
    printf("%d\n", best);
}
