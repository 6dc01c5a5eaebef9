// Wrong: leaves out the positions without a path, although claiming one is a way to pass.
#include <cstdio>

static short known[1 << 20];

int main() {
    int n, m;
    unsigned adjacent[20] = {};
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int a, b; m-- && scanf("%d %d", &a, &b) == 2;) {
        adjacent[a - 1] |= 1u << (b - 1);
        adjacent[b - 1] |= 1u << (a - 1);
    }
    unsigned all = 0;
    for (int v = 0; v < n; v++) all |= adjacent[v];
    for (unsigned taken = all; taken > 0;) {
        taken = (taken - 1) & all;
        int best = -1000;
        for (unsigned free = all ^ taken; free; free &= free - 1) {
            unsigned around = adjacent[__builtin_ctz(free)];
            int gain = 2 * __builtin_popcount(around & taken) - __builtin_popcount(around);
            int result = gain - known[taken | (free & -free)];
            if (result > best) best = result;
        }
        known[taken] = best;
    }
    int lead = known[0];
    puts(lead > 0 ? "player 1" : lead < 0 ? "player 2" : "tie");
}
