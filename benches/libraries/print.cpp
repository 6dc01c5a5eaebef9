// What print.rs does, with testlib and unsynchronised streams.
#include "testlib.h"

int main(int argc, char** argv) {
    registerGen(argc, argv, 1);
    std::ios::sync_with_stdio(false);
    long long low = atoll(getenv("LOW")), high = atoll(getenv("HIGH"));
    int rows = atoi(getenv("ROWS")), columns = atoi(getenv("COLUMNS"));
    std::cout << rows << ' ' << columns << '\n';
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            long long value = high <= INT_MAX ? rnd.next(int(low), int(high)) : rnd.next(low, high);
            std::cout << value << (column + 1 < columns ? ' ' : '\n');
        }
    }
}
