// Never looks at the bottom stone of a stack of two or more.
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
            int own = 1;
            for (int j = 1; s[j] && s[j + 1]; j++) own += s[j] == s[0];
            (s[0] == '0' ? dee : dum) += own;
        }
        bool dee_wins = who[1] == 'e' ? dee > dum : dee >= dum;
        puts(dee_wins ? "Dee" : "Dum");
    }
}
