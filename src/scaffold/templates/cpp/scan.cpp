#include "maximum.h"

int maximum(std::vector<int> a) {
    int best = a[0];
    for (int value : a) best = value > best ? value : best;
    return best;
}
