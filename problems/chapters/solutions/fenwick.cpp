// The quadratic recurrence, with a Fenwick tree of maxima over the sorted prefix sums.
#include <algorithm>
#include <cstdio>

static long long prefix[200001], sorted[200001];
static int tree[200002];

int main() {
    int diaries;
    scanf("%d", &diaries);
    while (diaries--) {
        int n;
        long long k;
        scanf("%d %lld", &n, &k);
        for (int i = 1; i <= n; i++) {
            scanf("%lld", &prefix[i]);
            prefix[i] += prefix[i - 1];
        }
        std::copy_n(prefix, n + 1, sorted);
        std::sort(sorted, sorted + n + 1);
        std::fill_n(tree, n + 2, -1);
        auto rank = [&](long long sum) { return std::upper_bound(sorted, sorted + n + 1, sum) - sorted; };
        int chapters = 0;
        for (int i = 1; i <= n; i++) {
            for (int r = rank(prefix[i - 1]); r <= n + 1; r += r & -r) tree[r] = std::max(tree[r], chapters);
            int before = -1;
            for (int r = rank(prefix[i] - k); r > 0; r -= r & -r) before = std::max(before, tree[r]);
            chapters = before < 0 ? -1 : before + 1;
        }
        printf("%d\n", std::max(chapters, 0));
    }
}
