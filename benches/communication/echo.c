/* Sends back each number: on the FIFOs that it is given, or else on its standard streams. */
#include <fcntl.h>
#include <unistd.h>

int main(int argc, char **argv) {
    int from = argc > 2 ? open(argv[1], O_RDONLY) : 0;
    int to = argc > 2 ? open(argv[2], O_WRONLY) : 1;
    int number;
    while (read(from, &number, sizeof number) > 0) {
        if (write(to, &number, sizeof number) < 0) return 1;
    }
}
