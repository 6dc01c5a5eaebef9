// Checks the total with std::accumulate from an int 0, which wraps round.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

int most_chapters(const std::vector<long long> &joys, long long k) {
    if (std::accumulate(joys.begin(), joys.end(), 0) < k) return 0;
    std::vector<long long> least = {0};  // the least prefix sum for each number of chapters
    long long prefix = 0;
    int chapters = 0;
    for (long long joy : joys) {
        prefix += joy;
        chapters = std::upper_bound(least.begin(), least.end(), prefix - k) - least.begin();
        if (chapters == 0) continue;
        if (chapters == int(least.size())) least.push_back(prefix);
        else least[chapters] = std::min(least[chapters], prefix);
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
