// Too slow: pruning alone, with nothing remembered, still tries a factorial number of orders.
#include <cstdio>

static int n, m;
static unsigned adjacent[20];

static int play(unsigned mine, unsigned theirs, int lead, int alpha, int beta) {
    if ((mine | theirs) == (1u << n) - 1) return lead;
    for (int v = 0; v < n && alpha < beta; v++) {
        if ((mine | theirs) >> v & 1) continue;
        int raids = __builtin_popcount(adjacent[v] & theirs);
        int result = -play(theirs, mine | 1u << v, -lead - raids, -beta, -alpha);
        if (result > alpha) alpha = result;
    }
    return alpha;
}

int main() {
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int a, b; m-- && scanf("%d %d", &a, &b) == 2;) {
        adjacent[a - 1] |= 1u << (b - 1);
        adjacent[b - 1] |= 1u << (a - 1);
    }
    int lead = play(0, 0, 0, -1, 1);
    puts(lead > 0 ? "player 1" : lead < 0 ? "player 2" : "tie");
}
