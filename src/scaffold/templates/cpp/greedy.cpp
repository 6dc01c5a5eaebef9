// Puts each stone on the lighter pile.
#include <cstdio>

int main() {
    int n;
    long long piles[2] = {0, 0};
    std::scanf("%d", &n);
    for (int i = 1, weight; i <= n; i++) {
        std::scanf("%d", &weight);
        int pile = piles[1] < piles[0] ? 1 : 0;
        piles[pile] += weight;
        std::printf("%d%c", pile + 1, i < n ? ' ' : '\n');
    }
}
