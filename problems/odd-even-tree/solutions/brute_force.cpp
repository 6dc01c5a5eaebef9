// Plays the game by its rules, trying every order of moves.
#include <cstdio>

enum Number { FREE, ODD, EVEN };

static int n, u[100000], v[100000];
static Number number[100001];
static bool turns_even[100001];

static bool odd_node_is_left() {
    for (int node = 1; node <= n; node++) turns_even[node] = false;
    for (int i = 1; i < n; i++) {
        if (number[u[i]] == EVEN) turns_even[v[i]] = true;
        if (number[v[i]] == EVEN) turns_even[u[i]] = true;
    }
    for (int node = 1; node <= n; node++)
        if (number[node] == ODD && !turns_even[node]) return true;
    return false;
}

static bool ketani_wins(int moves_made) {
    if (moves_made == n) return odd_node_is_left();
    bool ketani_moves = moves_made % 2 == 0;
    for (int node = 1; node <= n; node++) {
        if (number[node] != FREE) continue;
        number[node] = ketani_moves ? ODD : EVEN;
        bool result = ketani_wins(moves_made + 1);
        number[node] = FREE;
        if (result == ketani_moves) return result;
    }
    return !ketani_moves;
}

int main() {
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i < n; i++)
        if (scanf("%d %d", &u[i], &v[i]) != 2) return 1;
    puts(ketani_wins(0) ? "Ketani" : "Nilswap");
}
