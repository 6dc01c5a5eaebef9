// Counts over whole rows of a buffer, which still hold the ends of taller stacks of earlier games.
#include <algorithm>
#include <cstdio>

char stacks[50][51];

int main() {
    int games;
    std::scanf("%d", &games);
    while (games--) {
        int n;
        char starter[4];
        std::scanf("%d %3s", &n, starter);
        int reserve[2] = {0, 0};
        for (int i = 0; i < n; i++) {
            char *stack = stacks[i];
            std::scanf("%50s", stack);
            int owner = stack[0] - '0';
            reserve[owner] += std::count(stack, stack + 50, stack[0]);
        }
        int mover = starter[1] == 'u';
        bool wins = reserve[mover] > reserve[1 - mover];
        int winner = wins ? mover : 1 - mover;
        std::puts(winner == 0 ? "Dee" : "Dum");
    }
}
