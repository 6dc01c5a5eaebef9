#include <vector>

long long count_sites(const std::vector<int> &h, int d);
