// Lets the starter win with equal reserves if the starter owns more stacks.
#include <cstdio>

int main() {
    int games;
    std::scanf("%d", &games);
    while (games--) {
        int n;
        char starter[4];
        std::scanf("%d %3s", &n, starter);
        int reserve[2] = {0, 0}, stacks[2] = {0, 0};
        for (int i = 0; i < n; i++) {
            char stack[51];
            std::scanf("%50s", stack);
            int owner = stack[0] - '0';
            stacks[owner]++;
            for (int at = 0; stack[at]; at++) reserve[owner] += stack[at] == stack[0];
        }
        int mover = starter[1] == 'u';
        bool wins = reserve[mover] > reserve[1 - mover];
        if (reserve[0] == reserve[1]) wins = stacks[mover] > stacks[1 - mover];
        int winner = wins ? mover : 1 - mover;
        std::puts(winner == 0 ? "Dee" : "Dum");
    }
}
