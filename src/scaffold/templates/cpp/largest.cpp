#include <algorithm>
#include <cstdio>

int main() {
    int n, best;
    std::scanf("%d %d", &n, &best);
    for (int i = 1, value; i < n; i++) {
        std::scanf("%d", &value);
        best = std::max(best, value);
    }
    std::printf("%d\n", best);
}
