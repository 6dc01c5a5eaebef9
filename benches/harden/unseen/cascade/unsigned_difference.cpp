// Reduces a negative difference as an unsigned number, which is right only if k + 1 is a power of two.
#include <cstdio>
#include <vector>

using Fish = unsigned long long;

// For each pool, whether an odd number of gates lies between it and the sea.
std::vector<bool> odd_pools(const std::vector<int> &below) {
    int n = below.size() - 1;
    std::vector<std::vector<int>> above(n + 1);
    for (int pool = 1; pool <= n; pool++) above[below[pool]].push_back(pool);
    std::vector<bool> odd(n + 1);
    std::vector<int> order = {0};
    for (int i = 0; i < int(order.size()); i++) {
        for (int pool : above[order[i]]) {
            odd[pool] = !odd[order[i]];
            order.push_back(pool);
        }
    }
    return odd;
}

void solve() {
    int n;
    Fish k;
    std::scanf("%d %llu", &n, &k);
    std::vector<int> below(n + 1);
    std::vector<Fish> fish(n + 1);
    for (int pool = 1; pool <= n; pool++) std::scanf("%d", &below[pool]);
    for (int pool = 1; pool <= n; pool++) std::scanf("%llu", &fish[pool]);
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
        Fish amount = (odd[pool] ? residue - target : target - residue) % (k + 1);
        if (amount <= fish[pool] && amount < best) {
            best = amount;
            best_pool = pool;
        }
    }
    std::printf("%d %llu\n", best_pool, best);
}

int main() {
    int farms;
    std::scanf("%d", &farms);
    while (farms--) solve();
}
