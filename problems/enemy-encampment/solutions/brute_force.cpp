// Plays the game by its rules, remembering each pair of holdings. O(3^n * n).
#include <cstdio>
#include <map>

static int n, m;
static unsigned adjacent[20];
static std::map<std::pair<unsigned, unsigned>, int> known;

// The raids still to come for the player to move, less those of the other.
static int play(unsigned mine, unsigned theirs) {
    if ((mine | theirs) == (1u << n) - 1) return 0;
    auto found = known.find({mine, theirs});
    if (found != known.end()) return found->second;
    int best = -1000;
    for (int v = 0; v < n; v++) {
        if ((mine | theirs) >> v & 1) continue;
        int lead = __builtin_popcount(adjacent[v] & theirs) - play(theirs, mine | 1u << v);
        if (lead > best) best = lead;
    }
    return known[{mine, theirs}] = best;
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
