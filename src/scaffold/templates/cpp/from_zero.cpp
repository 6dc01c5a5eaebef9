// Forgets that all of the numbers may be negative.
#include <algorithm>
#include <cstdio>

int main() {
    int n, best = 0;
    std::scanf("%d", &n);
    for (int i = 0, value; i < n; i++) {
        std::scanf("%d", &value);
        best = std::max(best, value);
    }
    std::printf("%d\n", best);
}
