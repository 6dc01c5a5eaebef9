// Counts one move for each stack.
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
            (s[0] == '0' ? dee : dum) += 1;
        }
        bool dee_wins = who[1] == 'e' ? dee > dum : dee >= dum;
        puts(dee_wins ? "Dee" : "Dum");
    }
}
