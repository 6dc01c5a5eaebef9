// Takes the starter's first move off the count and still asks for a strict lead.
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
            int own = 0;
            for (int j = 0; s[j]; j++) own += s[j] == s[0];
            (s[0] == '0' ? dee : dum) += own;
        }
        bool dee_wins = who[1] == 'e' ? dee - 1 > dum : dee >= dum - 1;
        puts(dee_wins ? "Dee" : "Dum");
    }
}
