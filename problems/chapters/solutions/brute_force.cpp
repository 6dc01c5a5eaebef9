// Tries every way to cut, and gives up on diaries too long for that.
#include <cassert>
#include <cstdio>

static int n;
static long long k;
static long long prefix[200001];

static int solve() {
    assert(n <= 12);
    int best = 0;
    for (int ends = 1 << (n - 1); ends < 1 << n; ends++) {
        int start = 0, chapters = 0;
        for (int i = 1; i <= n; i++) {
            if (!(ends >> (i - 1) & 1)) continue;
            if (prefix[i] - prefix[start] < k) break;
            start = i, chapters++;
        }
        if (start == n && chapters > best) best = chapters;
    }
    return best;
}

int main() {
    int diaries;
    scanf("%d", &diaries);
    while (diaries--) {
        scanf("%d %lld", &n, &k);
        for (int i = 1; i <= n; i++) {
            long long joy;
            scanf("%lld", &joy);
            prefix[i] = prefix[i - 1] + joy;
        }
        printf("%d\n", solve());
    }
}
