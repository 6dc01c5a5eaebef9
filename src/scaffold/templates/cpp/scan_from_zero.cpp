// Forgets that all of the numbers may be negative.
#include "maximum.h"

int maximum(std::vector<int> a) {
    int best = 0;
    for (int value : a) best = value > best ? value : best;
    return best;
}
