// Lets the book end before the last day.
#include <cstdio>

static int n;
static long long k;
static long long prefix[200001];

static long long least[200001];

static int solve() {
    int size = 1, chapters = 0;
    least[0] = 0;
    for (int i = 1; i <= n; i++) {
        int low = 0, high = size;
        while (low < high) {
            int middle = (low + high) / 2;
            if (least[middle] <= prefix[i] - k) low = middle + 1;
            else high = middle;
        }
        chapters = low;
        if (chapters == size) least[size++] = prefix[i];
        else if (chapters > 0 && prefix[i] < least[chapters]) least[chapters] = prefix[i];
    }
    return chapters == 0 ? 0 : size - 1;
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
