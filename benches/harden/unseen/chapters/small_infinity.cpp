// Fills the list with 10^14 for infinity, which the sums can pass.
#include <cstdio>

long long least[200001];

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, count = 0;
        long long k, sum = 0;
        scanf("%d %lld", &n, &k);
        least[0] = 0;
        for (int i = 1; i <= n; i++) least[i] = 1e14;
        for (int i = 0; i < n; i++) {
            int joy;
            scanf("%d", &joy);
            sum += joy;
            int low = 0, high = n;
            while (low < high) {
                int middle = (low + high) / 2;
                if (least[middle] <= sum - k) low = middle + 1;
                else high = middle;
            }
            count = low;
            if (count > 0 && sum < least[count]) least[count] = sum;
        }
        printf("%d\n", count);
    }
}
