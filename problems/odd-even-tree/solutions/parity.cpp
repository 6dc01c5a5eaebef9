// Wrong: Ketani wins exactly when N is odd. A star of four nodes refutes it.
#include <cstdio>

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    puts(n % 2 == 1 ? "Ketani" : "Nilswap");
}
