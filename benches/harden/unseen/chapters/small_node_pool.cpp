// Allows 20 nodes a day in a sparse segment tree that is 48 levels deep.
#include <algorithm>
#include <cstdio>
#include <vector>

const int MAX_NODES = 20 * 200005, LEVELS = 48;

struct Node {
    int child[2], best;
} nodes[MAX_NODES];
int used;

int new_node() {
    nodes[++used] = {{0, 0}, 0};
    return used;
}

// Notes that the chapter after a cut with this prefix sum may have this number.
void record(long long sum, int number) {
    for (int level = LEVELS - 1, at = 1; level >= 0; level--) {
        int side = sum >> level & 1;
        if (nodes[at].child[side] == 0) nodes[at].child[side] = new_node();
        at = nodes[at].child[side];
        nodes[at].best = std::max(nodes[at].best, number);
    }
}

int best_below(long long bound) {
    int best = 0;
    for (int level = LEVELS - 1, at = 1; level >= 0 && at != 0; level--) {
        int side = bound >> level & 1;
        if (side == 1) best = std::max(best, nodes[nodes[at].child[0]].best);
        at = nodes[at].child[side];
    }
    return best;
}

int most_chapters(const std::vector<long long> &joys, long long k) {
    used = 0;
    new_node();
    record(0, 1);
    long long prefix = 0;
    int chapters = 0;
    for (long long joy : joys) {
        prefix += joy;
        chapters = prefix < k ? 0 : best_below(prefix - k + 1);
        if (chapters > 0) record(prefix, chapters + 1);
    }
    return chapters;
}

int main() {
    int diaries;
    std::scanf("%d", &diaries);
    while (diaries--) {
        int n;
        long long k;
        std::scanf("%d %lld", &n, &k);
        std::vector<long long> joys(n);
        for (long long &joy : joys) std::scanf("%lld", &joy);
        std::printf("%d\n", most_chapters(joys, k));
    }
}
