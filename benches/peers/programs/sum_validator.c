// Kattis packages must have a validator, and it must reject some junk.
#include <stdio.h>

int main(void) {
    int a, b;
    return scanf("%d %d", &a, &b) == 2 && getchar() == '\n' && getchar() == EOF ? 42 : 43;
}
