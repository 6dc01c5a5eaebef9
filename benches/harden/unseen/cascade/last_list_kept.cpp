// Clears the lists of pools 0 to n - 1 between farms, but not that of pool n.
#include <cstdio>
#include <vector>

using Fish = long long;

std::vector<int> above[100001];

// For each pool, whether an odd number of gates lies between it and the sea.
std::vector<bool> odd_pools(const std::vector<int> &below) {
    int n = below.size() - 1;
    for (int pool = 0; pool < n; pool++) above[pool].clear();
    for (int pool = 1; pool <= n; pool++) above[below[pool]].push_back(pool);
    std::vector<bool> odd(n + 1), seen(n + 1);
    std::vector<int> order = {0};
    for (int i = 0; i < int(order.size()); i++) {
        for (int pool : above[order[i]]) {
            if (pool > n || seen[pool]) continue;
            seen[pool] = true;
            odd[pool] = !odd[order[i]];
            order.push_back(pool);
        }
    }
    return odd;
}

void solve() {
    int n;
    Fish k;
    std::scanf("%d %lld", &n, &k);
    std::vector<int> below(n + 1);
    std::vector<Fish> fish(n + 1);
    for (int pool = 1; pool <= n; pool++) std::scanf("%d", &below[pool]);
    for (int pool = 1; pool <= n; pool++) std::scanf("%lld", &fish[pool]);
    std::vector<bool> odd = odd_pools(below);
    Fish sum = 0;
    for (int pool = 1; pool <= n; pool++) {
        if (odd[pool]) sum ^= fish[pool] % (k + 1);
    }
    if (sum == 0) {
        std::puts("lose");
        return;
    }
    int best_pool = 0;
    Fish best = k + 1;
    for (int pool = 1; pool <= n; pool++) {
        int changed = odd[pool] ? pool : below[pool];
        Fish residue = fish[changed] % (k + 1), target = residue ^ sum;
        if (target > k) continue;
        Fish amount = odd[pool] ? residue - target : target - residue;
        if (amount < 0) amount += k + 1;
        if (amount <= fish[pool] && amount < best) {
            best = amount;
            best_pool = pool;
        }
    }
    std::printf("%d %lld\n", best_pool, best);
}

int main() {
    int farms;
    std::scanf("%d", &farms);
    while (farms--) solve();
}
