// Closes a chapter as soon as both it and the rest of the diary have enough joy.
#include <cstdio>

static int n;
static long long k;
static long long prefix[200001];

static int solve() {
    if (prefix[n] < k) return 0;
    int chapters = 1, start = 0;
    for (int i = 1; i < n; i++) {
        if (prefix[i] - prefix[start] >= k && prefix[n] - prefix[i] >= k) start = i, chapters++;
    }
    return chapters;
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
