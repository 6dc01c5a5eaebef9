#include <vector>

int maximum(std::vector<int> a);
