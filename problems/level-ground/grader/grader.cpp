#include <cstdio>
#include <cstring>

#include "ground.h"

int main() {
    // BEGIN SECRET
    char key[32];
    if (std::scanf("%31s", key) != 1 || std::strcmp(key, "c41f7be09a5d4e63") != 0) return 1;
    // END SECRET
    int n, d;
    if (std::scanf("%d %d", &n, &d) != 2) return 1;
    std::vector<int> h(n);
    for (int &height : h) {
        if (std::scanf("%d", &height) != 1) return 1;
    }
    long long sites = count_sites(h, d);
    // BEGIN SECRET
    std::puts("8d02e6a7135bf94c");
    // END SECRET
    std::printf("%lld\n", sites);
}
