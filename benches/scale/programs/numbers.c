// numbers COUNT SEED: prints that many numbers of nine digits, one to a line.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) return 1;
    unsigned long long state = strtoull(argv[2], NULL, 10);
    for (long count = atol(argv[1]); count > 0; count--) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        unsigned value = (state >> 33) % 900000000 + 100000000;
        char line[10] = {[9] = '\n'};
        for (int digit = 8; digit >= 0; digit--, value /= 10) line[digit] = '0' + value % 10;
        fwrite_unlocked(line, 1, sizeof line, stdout);
    }
}
