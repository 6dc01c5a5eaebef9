// Tries every start for every chapter.
#include <cstdio>

static int n;
static long long k;
static long long prefix[200001];

static int most[200001];

static int solve() {
    for (int i = 1; i <= n; i++) {
        most[i] = -1;
        for (int j = 0; j < i; j++) {
            if (most[j] >= 0 && most[j] >= most[i] && prefix[i] - prefix[j] >= k) most[i] = most[j] + 1;
        }
    }
    return most[n] < 0 ? 0 : most[n];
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
