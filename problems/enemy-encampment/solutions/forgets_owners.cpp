// Wrong: counts real raids, which depend on the owners, but remembers only the taken set.
#include <cstdio>

static int n, m;
static unsigned adjacent[20];
static bool seen[1 << 20];
static short known[1 << 20];

static int play(unsigned mine, unsigned theirs) {
    unsigned taken = mine | theirs, all = (1u << n) - 1;
    if (taken == all || seen[taken]) return known[taken];
    int best = -1000;
    for (unsigned free = all ^ taken; free; free &= free - 1) {
        int v = __builtin_ctz(free);
        int lead = __builtin_popcount(adjacent[v] & theirs) - play(theirs, mine | 1u << v);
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
    int lead = play(0, 0);
    puts(lead > 0 ? "player 1" : lead < 0 ? "player 2" : "tie");
}
