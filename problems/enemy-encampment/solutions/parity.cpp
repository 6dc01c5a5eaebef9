// Wrong: the last to claim wins, except on a map without paths or an odd complete one.
#include <cstdio>

int main() {
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    bool tie = m == 0 || (n % 2 == 1 && m == n * (n - 1) / 2);
    puts(tie ? "tie" : n % 2 == 1 ? "player 1" : "player 2");
}
