// Forgets that the lower part may be larger than what is left.
#include <cstdio>

static long long reach[6001];

int main() {
    int ropes, a, b, coins;
    long long n;
    scanf("%d", &ropes);
    while (ropes-- && scanf("%lld %d %d %d", &n, &a, &b, &coins) == 4) {
        for (int c = 0; c <= coins; c++) {
            reach[c] = c < a || c < b ? 1 : reach[c - a] + reach[c - b];
            if (reach[c] > n) reach[c] = n;
        }
        long long low = 1, high = n;
        while (low < high) {
            long long load = low + (coins < b ? 1 : reach[coins - b]);
            printf("? %lld\n", load);
            fflush(stdout);
            char reply[8];
            if (scanf("%7s", reply) != 1) return 0;
            if (reply[0] == 'h') low = load, coins -= a;
            else high = load - 1, coins -= b;
        }
        printf("! %lld\n", low);
        fflush(stdout);
    }
}
