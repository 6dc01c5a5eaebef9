#include "ground.h"

long long count_sites(const std::vector<int> &h, int d) {
    return 0;
}
