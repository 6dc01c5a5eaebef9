// Works out afresh what the candidates left must cost, and makes the upper part as large as it may be.
#include <cstdio>

static long long most[6001];

int main() {
    int ropes;
    scanf("%d", &ropes);
    while (ropes--) {
        long long n;
        int a, b, coins;
        scanf("%lld %d %d %d", &n, &a, &b, &coins);
        int need = 0;
        most[0] = 1;
        while (most[need] < n) {
            need++;
            most[need] = need < a || need < b ? 1 : most[need - a] + most[need - b];
        }
        long long top = n, count = n;
        while (count > 1) {
            while (most[need - 1] >= count) need--;
            long long upper = most[need - a] < count ? most[need - a] : count - 1;
            printf("? %lld\n", top - upper + 1);
            fflush(stdout);
            char reply[8];
            if (scanf("%7s", reply) != 1) return 0;
            if (reply[0] == 'h') {
                count = upper;
            } else {
                top -= upper;
                count -= upper;
            }
        }
        printf("! %lld\n", top);
        fflush(stdout);
    }
}
