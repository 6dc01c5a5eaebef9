// Keeps the size of the lower part in 32 bits.
#include <cstdio>

long long reach[6001];

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        long long n, low = 1;
        int a, b, c;
        scanf("%lld %d %d %d", &n, &a, &b, &c);
        for (int i = 0; i <= c; i++) {
            reach[i] = i < a || i < b ? 1 : reach[i - a] + reach[i - b];
            if (reach[i] > n) reach[i] = n;
        }
        while (n > 1) {
            unsigned lower = c < b ? 1 : reach[c - b];
            if (lower >= n) lower = n - 1;
            printf("? %lld\n", low + lower);
            fflush(stdout);
            char reply[8];
            if (scanf("%7s", reply) != 1) return 0;
            if (reply[0] == 'h') low += lower, n -= lower, c -= a;
            else n = lower, c -= b;
        }
        printf("! %lld\n", low);
        fflush(stdout);
    }
}
