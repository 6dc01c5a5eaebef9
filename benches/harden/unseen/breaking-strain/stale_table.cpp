// Keeps the table of the rope before when the prices are the same, although its cap differs.
#include <cstdio>

long long reach[6001];

int main() {
    int t, last_a = 0, last_b = 0, filled = 0;
    scanf("%d", &t);
    while (t--) {
        long long n, low = 1;
        int a, b, c;
        scanf("%lld %d %d %d", &n, &a, &b, &c);
        if (a != last_a || b != last_b) last_a = a, last_b = b, filled = 0;
        for (int &i = filled; i <= c; i++) {
            reach[i] = i < a || i < b ? 1 : reach[i - a] + reach[i - b];
            if (reach[i] > n) reach[i] = n;
        }
        while (n > 1) {
            long long lower = c < b ? 1 : reach[c - b];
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
