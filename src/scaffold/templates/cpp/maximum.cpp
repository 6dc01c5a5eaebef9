#include "maximum.h"

int maximum(std::vector<int> a) {
    return a[0];
}
