// Builds a 64-bit mask with 32-bit shifts.
#include <cstdio>

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, dee = 0, dum = 0;
        char who[8], s[64];
        scanf("%d %s", &n, who);
        for (int i = 0; i < n; i++) {
            scanf("%s", s);
            unsigned long long mask = 0;
            for (int j = 0; s[j]; j++) mask |= unsigned(s[j] == s[0]) << j;
            int own = __builtin_popcountll(mask);
            (s[0] == '0' ? dee : dum) += own;
        }
        bool dee_wins = who[1] == 'e' ? dee > dum : dee >= dum;
        puts(dee_wins ? "Dee" : "Dum");
    }
}
