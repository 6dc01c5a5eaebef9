#include <cstdio>

int main() {
    int n, best, position = 1;
    std::scanf("%d %d", &n, &best);
    for (int i = 2, value; i <= n; i++) {
        std::scanf("%d", &value);
        if (value >= best) best = value, position = i;
    }
    std::printf("%d\n", position);
}
