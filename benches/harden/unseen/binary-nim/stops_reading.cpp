// Leaves a game as soon as the lead is out of reach, without reading its other stacks.
#include <cstdio>
#include <cstdlib>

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
            if (std::abs(reserve[0] - reserve[1]) > 50 * (n - 1 - i)) break;
        }
        int mover = starter[1] == 'u';
        bool wins = reserve[mover] > reserve[1 - mover];
        int winner = wins ? mover : 1 - mover;
        std::puts(winner == 0 ? "Dee" : "Dum");
    }
}
