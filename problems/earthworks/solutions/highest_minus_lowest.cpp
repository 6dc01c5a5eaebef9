// Wrong: assumes that one day can lower all of the highest plots.
#include <cstdio>

long long h[100001];

int main() {
    int t;
    std::scanf("%d", &t);
    while (t--) {
        int n, q;
        std::scanf("%d %d", &n, &q);
        for (int i = 1; i <= n; i++) std::scanf("%lld", &h[i]);
        while (q--) {
            char kind[8];
            int l, r, x;
            std::scanf("%7s %d %d", kind, &l, &r);
            if (kind[0] == 'r') {
                std::scanf("%d", &x);
                for (int i = l; i <= r; i++) h[i] += x;
            } else if (kind[0] == 'm') {
                for (int i = l; i <= r; i++) h[i] = -h[i];
            } else {
                long long low = h[l], high = h[l];
                for (int i = l; i <= r; i++) {
                    if (h[i] < low) low = h[i];
                    if (h[i] > high) high = h[i];
                }
                std::printf("%lld\n", high - low);
            }
        }
    }
}
