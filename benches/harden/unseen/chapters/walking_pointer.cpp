// Walks from the last day's place in the list, which is quadratic when the sums swing.
#include <cstdio>

long long least[200001];

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, size = 1, count = 0;
        long long k, sum = 0;
        scanf("%d %lld", &n, &k);
        least[0] = 0;
        for (int i = 0; i < n; i++) {
            int joy;
            scanf("%d", &joy);
            sum += joy;
            while (count < size && least[count] <= sum - k) count++;
            while (count > 0 && least[count - 1] > sum - k) count--;
            if (count == size) least[size++] = sum;
            else if (count > 0 && sum < least[count]) least[count] = sum;
        }
        printf("%d\n", count);
    }
}
