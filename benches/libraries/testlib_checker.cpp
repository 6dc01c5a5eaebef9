// The checker of `setter new --kind checker`, written with testlib.
#include "testlib.h"

int main(int argc, char **argv) {
    registerTestlibCmd(argc, argv);
    int n = inf.readInt();
    std::vector<long long> values = inf.readLongs(n, LLONG_MIN, LLONG_MAX, "a");
    long long best = values[ans.readInt(1, n, "position") - 1];
    long long chosen = values[ouf.readInt(1, n, "position") - 1];
    if (chosen > best) quitf(_fail, "value = %lld is better than the jury's %lld", chosen, best);
    if (chosen < best) quitf(_wa, "value = %lld is worse than the jury's %lld", chosen, best);
    quitf(_ok, "");
}
