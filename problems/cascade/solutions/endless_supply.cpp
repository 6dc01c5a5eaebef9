// Assumes that an even pool always has enough fish.
#include <cstdio>

static int below[100001], depth[100001], odd[100001];
static long long fish[100001];

static int depth_of(int pool) {
    if (depth[pool] < 0) depth[pool] = depth_of(below[pool]) + 1;
    return depth[pool];
}

int main() {
    int farms, n;
    long long k;
    scanf("%d", &farms);
    while (farms--) {
        scanf("%d %lld", &n, &k);
        for (int i = 1; i <= n; i++) scanf("%d", &below[i]), depth[i] = -1;
        for (int i = 1; i <= n; i++) scanf("%lld", &fish[i]);
        for (int i = 1; i <= n; i++) odd[i] = depth_of(i) % 2;
        long long sum = 0;
        for (int i = 1; i <= n; i++) sum ^= odd[i] * (fish[i] % (k + 1));
        int pool = 0;
        long long best = k + 1;
        for (int i = 1; i <= n; i++) {
            long long now = fish[odd[i] ? i : below[i]] % (k + 1), wanted = now ^ sum;
            long long amount = odd[i] ? now - wanted : wanted - now;
            if (amount < 0) amount += k + 1;
            if (odd[i] && amount > fish[i]) continue;
            if (wanted <= k && amount < best) best = amount, pool = i;
        }
        if (sum == 0) puts("lose");
        else printf("%d %lld\n", pool, best);
    }
}
