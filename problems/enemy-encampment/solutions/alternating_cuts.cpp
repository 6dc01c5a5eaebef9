// With c(k) the number of paths between taken and free positions after k claims,
// player 1 ends ahead by -c(1) + c(2) - c(3) + ... Minimax over the taken set.
#include <cstdio>

static short cut[1 << 20], total[1 << 20];

int main() {
    int n, m;
    unsigned adjacent[20] = {};
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int a, b; m-- && scanf("%d %d", &a, &b) == 2;) {
        adjacent[a - 1] |= 1u << (b - 1);
        adjacent[b - 1] |= 1u << (a - 1);
    }
    const unsigned all = (1u << n) - 1;
    for (unsigned set = 1; set <= all; set++) {
        unsigned around = adjacent[__builtin_ctz(set)], rest = set & (set - 1);
        cut[set] = cut[rest] + __builtin_popcount(around) - 2 * __builtin_popcount(around & rest);
    }
    for (unsigned set = all; set-- > 0;) {
        int low = 30000, high = -30000;
        for (unsigned free = all ^ set; free; free &= free - 1) {
            int next = total[set | (free & -free)];
            if (next < low) low = next;
            if (next > high) high = next;
        }
        total[set] = __builtin_parity(set) ? low - cut[set] : high + cut[set];
    }
    puts(total[0] > 0 ? "player 1" : total[0] < 0 ? "player 2" : "tie");
}
