// Searches all pairs of reserves with a fresh map in each game, instead of comparing them.
#include <cstdio>
#include <map>
#include <utility>

std::map<std::pair<int, int>, bool> known;

bool mover_wins(int own, int other) {
    auto found = known.find({own, other});
    if (found != known.end()) return found->second;
    bool wins = false;
    for (int spent = 1; spent <= own && !wins; spent++) wins = !mover_wins(other, own - spent);
    return known[{own, other}] = wins;
}

int main() {
    int games;
    std::scanf("%d", &games);
    while (games--) {
        int n;
        char starter[4];
        std::scanf("%d %3s", &n, starter);
        int reserve[2] = {0, 0};
        for (int i = 0; i < n; i++) {
            char stack[51];
            std::scanf("%50s", stack);
            int owner = stack[0] - '0';
            for (int at = 0; stack[at]; at++) reserve[owner] += stack[at] == stack[0];
        }
        int mover = starter[1] == 'u';
        known.clear();
        bool wins = mover_wins(reserve[mover], reserve[1 - mover]);
        int winner = wins ? mover : 1 - mover;
        std::puts(winner == 0 ? "Dee" : "Dum");
    }
}
