// Updates a Fenwick tree up to n, although there may be n + 1 different prefix sums.
#include <algorithm>
#include <cstdio>
#include <vector>

int most_chapters(const std::vector<long long> &joys, long long k) {
    int n = joys.size();
    std::vector<long long> prefix = {0};
    for (long long joy : joys) prefix.push_back(prefix.back() + joy);
    std::vector<long long> sorted = prefix;
    std::sort(sorted.begin(), sorted.end());
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    auto rank = [&](long long sum) { return std::upper_bound(sorted.begin(), sorted.end(), sum) - sorted.begin(); };
    std::vector<int> tree(n + 5, -1);
    auto record = [&](long long sum, int chapters) {
        for (int at = rank(sum); at <= n; at += at & -at) tree[at] = std::max(tree[at], chapters);
    };
    record(0, 0);
    int chapters = 0;
    for (int day = 1; day <= n; day++) {
        int before = -1;
        for (int at = rank(prefix[day] - k); at > 0; at -= at & -at) before = std::max(before, tree[at]);
        chapters = before + 1;
        if (chapters > 0) record(prefix[day], chapters);
    }
    return chapters;
}

int main() {
    int diaries;
    std::scanf("%d", &diaries);
    while (diaries--) {
        int n;
        long long k;
        std::scanf("%d %lld", &n, &k);
        std::vector<long long> joys(n);
        for (long long &joy : joys) std::scanf("%lld", &joy);
        std::printf("%d\n", most_chapters(joys, k));
    }
}
