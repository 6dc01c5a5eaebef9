// Looks at each odd pool: drain it, or fill it from the fullest pool just above it.
// Ties go to the last pool, so its answers differ from the reference's.
#include <cstdio>
#include <vector>

static std::vector<int> below, depth;

static int depth_of(int pool) {
    if (depth[pool] < 0) depth[pool] = depth_of(below[pool]) + 1;
    return depth[pool];
}

static void solve() {
    int n;
    long long k;
    scanf("%d %lld", &n, &k);
    below.assign(n + 1, 0);
    depth.assign(n + 1, -1);
    depth[0] = 0;
    std::vector<long long> fish(n + 1, 0);
    std::vector<int> feeder(n + 1, 0);
    for (int i = 1; i <= n; i++) scanf("%d", &below[i]);
    long long sum = 0;
    for (int i = 1; i <= n; i++) {
        scanf("%lld", &fish[i]);
        if (fish[i] > fish[feeder[below[i]]]) feeder[below[i]] = i;
        if (depth_of(i) % 2 == 1) sum ^= fish[i] % (k + 1);
    }
    if (sum == 0) {
        puts("lose");
        return;
    }
    int best_pool = 0;
    long long best = k;
    auto offer = [&](int pool, long long amount) {
        if (amount <= fish[pool] && amount <= best) best_pool = pool, best = amount;
    };
    for (int i = 1; i <= n; i++) {
        long long now = fish[i] % (k + 1), wanted = now ^ sum;
        if (depth[i] % 2 == 0 || wanted > k) continue;
        long long drain = now > wanted ? now - wanted : now + k + 1 - wanted;
        offer(i, drain);
        offer(feeder[i], k + 1 - drain);
    }
    printf("%d %lld\n", best_pool, best);
}

int main() {
    int farms;
    scanf("%d", &farms);
    while (farms--) solve();
}
