// Wrong: packs a stack into 32 bits, which loses the top of a taller one.
#include <cstdio>
#include <cstring>

int main() {
    const char *names[] = {"Dee", "Dum"};
    char name[4], stack[51];
    int games, n;
    if (scanf("%d", &games) != 1) return 1;
    while (games-- && scanf("%d %3s", &n, name) == 2) {
        int starter = strcmp(name, "Dum") == 0;
        int moves[2] = {};
        while (n-- && scanf("%50s", stack) == 1) {
            unsigned own = 0;
            for (char *stone = stack; *stone; stone++) own = own << 1 | (*stone == *stack);
            moves[*stack - '0'] += __builtin_popcount(own);
        }
        puts(names[moves[starter] > moves[1 - starter] ? starter : 1 - starter]);
    }
}
