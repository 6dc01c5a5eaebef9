// Always makes the last chapter as short as it can be.
#include <algorithm>
#include <cstdio>
#include <vector>

int most_chapters(const std::vector<long long> &joys, long long k) {
    // The cuts that no later cut matches or undercuts, with their numbers of chapters.
    std::vector<long long> sums = {0};
    std::vector<int> counts = {0};
    long long prefix = 0;
    int chapters = 0;
    for (long long joy : joys) {
        prefix += joy;
        int usable = std::upper_bound(sums.begin(), sums.end(), prefix - k) - sums.begin();
        chapters = usable == 0 ? 0 : counts[usable - 1] + 1;
        if (chapters == 0) continue;
        while (!sums.empty() && sums.back() >= prefix) {
            sums.pop_back();
            counts.pop_back();
        }
        sums.push_back(prefix);
        counts.push_back(chapters);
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
