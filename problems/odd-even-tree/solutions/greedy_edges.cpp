// Wrong: matches the leaves first, and then whichever edges come first in the input.
#include <cstdio>

static int n, u[100000], v[100000], degree[100001];
static bool matched[100001];

int main() {
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i < n; i++) {
        if (scanf("%d %d", &u[i], &v[i]) != 2) return 1;
        degree[u[i]]++, degree[v[i]]++;
    }
    int pairs = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 1; i < n; i++) {
            if (pass == 0 && degree[u[i]] > 1 && degree[v[i]] > 1) continue;
            if (matched[u[i]] || matched[v[i]]) continue;
            matched[u[i]] = matched[v[i]] = true;
            pairs++;
        }
    }
    puts(2 * pairs == n ? "Nilswap" : "Ketani");
}
