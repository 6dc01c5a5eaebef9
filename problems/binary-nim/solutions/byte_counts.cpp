// Wrong: keeps the counts in bytes, which wrap at 256 moves.
#include <cstdio>
#include <cstring>

int main() {
    const char *names[] = {"Dee", "Dum"};
    char name[4], stack[51];
    int games, n;
    if (scanf("%d", &games) != 1) return 1;
    while (games-- && scanf("%d %3s", &n, name) == 2) {
        int starter = strcmp(name, "Dum") == 0;
        unsigned char moves[2] = {};
        while (n-- && scanf("%50s", stack) == 1) {
            for (char *stone = stack; *stone; stone++) moves[*stack - '0'] += *stone == *stack;
        }
        puts(names[moves[starter] > moves[1 - starter] ? starter : 1 - starter]);
    }
}
