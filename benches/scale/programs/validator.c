// Accepts lines of digits.
#include <stdio.h>

int main(void) {
    for (int byte; (byte = getchar_unlocked()) != EOF;)
        if (byte != '\n' && (byte < '0' || byte > '9')) return 43;
    return 42;
}
