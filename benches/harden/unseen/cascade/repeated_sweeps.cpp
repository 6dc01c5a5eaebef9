// Sweeps the pools until all depths are known, which is quadratic on a chain that is out of order.
#include <cstdio>
#include <vector>

using Fish = long long;

// For each pool, whether an odd number of gates lies between it and the sea.
std::vector<bool> odd_pools(const std::vector<int> &below) {
    int n = below.size() - 1;
    std::vector<bool> odd(n + 1), known(n + 1);
    known[0] = true;
    for (int left = n; left > 0;) {
        for (int pool = 1; pool <= n; pool++) {
            if (known[pool] || !known[below[pool]]) continue;
            odd[pool] = !odd[below[pool]];
            known[pool] = true;
            left--;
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
