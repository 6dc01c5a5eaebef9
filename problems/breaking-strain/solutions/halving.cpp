// Ignores the prices.
#include <cstdio>

int main() {
    int ropes, a, b, coins;
    long long n;
    scanf("%d", &ropes);
    while (ropes-- && scanf("%lld %d %d %d", &n, &a, &b, &coins) == 4) {
        long long low = 1, high = n;
        while (low < high) {
            long long load = low + (high - low + 1) / 2;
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
