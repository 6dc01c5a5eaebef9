/* Sends as many numbers as the input says, and wants each one back. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_IGN);
    int trips, heard;
    if (argc < 3 || scanf("%d", &trips) != 1) return 1;
    int to = open(argv[2], O_WRONLY), from = open(argv[1], O_RDONLY);
    for (int said = 0; said < trips; said++) {
        if (write(to, &said, sizeof said) < 0 || read(from, &heard, sizeof heard) <= 0 || heard != said) {
            puts("0");
            return 0;
        }
    }
    puts("1");
}
