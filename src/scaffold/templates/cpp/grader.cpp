#include <cstdio>
#include <cstring>

#include "maximum.h"

int main() {
    // BEGIN SECRET
    char header[64];
    if (std::scanf("%63s", header) != 1 || std::strcmp(header, "INPUT_HEADER") != 0) return 1;
    // END SECRET
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<int> a(n);
    for (int &value : a)
        if (std::scanf("%d", &value) != 1) return 1;
    int result = maximum(a);
    // BEGIN SECRET
    std::puts("OUTPUT_HEADER");
    // END SECRET
    std::printf("%d\n", result);
}
