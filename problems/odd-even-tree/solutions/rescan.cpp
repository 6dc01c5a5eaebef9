// Too slow: counts all the degrees again for each leaf that it matches. O(N^2).
#include <cstdio>

static int n, u[100000], v[100000], degree[100001];
static bool matched[100001];

static bool match_a_leaf() {
    for (int node = 1; node <= n; node++) degree[node] = 0;
    for (int i = 1; i < n; i++)
        if (!matched[u[i]] && !matched[v[i]]) degree[u[i]]++, degree[v[i]]++;
    for (int i = 1; i < n; i++) {
        if (matched[u[i]] || matched[v[i]] || (degree[u[i]] > 1 && degree[v[i]] > 1)) continue;
        matched[u[i]] = matched[v[i]] = true;
        return true;
    }
    return false;
}

int main() {
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i < n; i++)
        if (scanf("%d %d", &u[i], &v[i]) != 2) return 1;
    int pairs = 0;
    while (match_a_leaf()) pairs++;
    puts(2 * pairs == n ? "Nilswap" : "Ketani");
}
