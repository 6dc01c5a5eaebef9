// BAPCtools fails without an answer validator.
#include <stdio.h>

int main(void) {
    int answer;
    return scanf("%d", &answer) == 1 && getchar() == '\n' && getchar() == EOF ? 42 : 43;
}
