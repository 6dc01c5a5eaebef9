// What read.rs does, with testlib.
#include "testlib.h"

int main(int argc, char** argv) {
    registerValidation(argc, argv);
    long long low = atoll(getenv("LOW")), high = atoll(getenv("HIGH"));
    int rows = inf.readInt(1, 100000000, "rows");
    inf.readSpace();
    int columns = inf.readInt(1, 100000000, "columns");
    inf.readEoln();
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            if (column > 0) inf.readSpace();
            if (high <= INT_MAX) {
                inf.readInt(int(low), int(high), "value");
            } else {
                inf.readLong(low, high, "value");
            }
        }
        inf.readEoln();
    }
    inf.readEof();
}
