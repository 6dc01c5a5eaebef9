// Computes the recurrence without a table, in time linear in n.
#include <cstdio>

static long long reach(int coins, int a, int b, long long cap) {
    if (coins < a || coins < b || cap == 1) return 1;
    long long upper = reach(coins - a, a, b, cap);
    return upper == cap ? cap : upper + reach(coins - b, a, b, cap - upper);
}

int main() {
    int ropes, a, b, coins;
    long long n;
    scanf("%d", &ropes);
    while (ropes-- && scanf("%lld %d %d %d", &n, &a, &b, &coins) == 4) {
        long long low = 1, high = n;
        while (low < high) {
            long long load = low + reach(coins - b, a, b, high - low);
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
