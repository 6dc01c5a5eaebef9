// Wrong: the right scoring, but only the three claims that gain most at once are tried.
#include <cstdio>

static int n, m;
static unsigned adjacent[20];
static bool seen[1 << 20];
static short known[1 << 20];

static int gain(int v, unsigned taken) {
    return __builtin_popcount(adjacent[v] & taken) - __builtin_popcount(adjacent[v] & ~taken);
}

static int play(unsigned taken) {
    unsigned untried = ((1u << n) - 1) ^ taken;
    if (!untried || seen[taken]) return known[taken];
    int best = -1000;
    for (int tries = 0; tries < 3 && untried; tries++) {
        int pick = __builtin_ctz(untried);
        for (int v = pick + 1; v < n; v++)
            if (untried >> v & 1 && gain(v, taken) > gain(pick, taken)) pick = v;
        untried ^= 1u << pick;
        int lead = gain(pick, taken) - play(taken | 1u << pick);
        if (lead > best) best = lead;
    }
    seen[taken] = true;
    return known[taken] = best;
}

int main() {
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int a, b; m-- && scanf("%d %d", &a, &b) == 2;) {
        adjacent[a - 1] |= 1u << (b - 1);
        adjacent[b - 1] |= 1u << (a - 1);
    }
    int lead = play(0);
    puts(lead > 0 ? "player 1" : lead < 0 ? "player 2" : "tie");
}
