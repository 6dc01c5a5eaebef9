// Wrong: Ketani wins exactly when N is odd or some node has two leaves as neighbours.
// It takes eight nodes to refute it.
#include <cstdio>

static int n, u[100000], v[100000], degree[100001], leaves[100001];

int main() {
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i < n; i++) {
        if (scanf("%d %d", &u[i], &v[i]) != 2) return 1;
        degree[u[i]]++, degree[v[i]]++;
    }
    bool ketani = n % 2 == 1;
    for (int i = 1; i < n; i++) {
        if (degree[u[i]] == 1 && ++leaves[v[i]] == 2) ketani = true;
        if (degree[v[i]] == 1 && ++leaves[u[i]] == 2) ketani = true;
    }
    puts(ketani ? "Ketani" : "Nilswap");
}
