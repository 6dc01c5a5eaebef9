// Asks for more than k joy in a chapter.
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
            int low = 0, high = size;
            while (low < high) {
                int middle = (low + high) / 2;
                if (least[middle] < sum - k) low = middle + 1;
                else high = middle;
            }
            count = low;
            if (count == size) least[size++] = sum;
            else if (count > 0 && sum < least[count]) least[count] = sum;
        }
        printf("%d\n", count);
    }
}
