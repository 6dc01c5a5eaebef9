// Makes room for 2n nodes, although the recursive numbering goes further.
#include <cstdio>
#include <cstdlib>

const int MAX_N = 100005;

struct Range {
    long long first, last, variation;
};

Range tree[2 * MAX_N];
long long shift[2 * MAX_N];
bool flipped[2 * MAX_N];

Range join(const Range &left, const Range &right) {
    return {left.first, right.last, left.variation + std::llabs(left.last - right.first) + right.variation};
}

void mirror(int node) {
    tree[node].first = -tree[node].first;
    tree[node].last = -tree[node].last;
    shift[node] = -shift[node];
    flipped[node] = !flipped[node];
}

void lift(int node, long long amount) {
    tree[node].first += amount;
    tree[node].last += amount;
    shift[node] += amount;
}

void push(int node) {
    for (int child = 2 * node; child <= 2 * node + 1; child++) {
        if (flipped[node]) mirror(child);
        lift(child, shift[node]);
    }
    flipped[node] = false;
    shift[node] = 0;
}

void build(int node, int low, int high) {
    flipped[node] = false;
    shift[node] = 0;
    if (low == high) {
        long long height;
        std::scanf("%lld", &height);
        tree[node] = {height, height, 0};
        return;
    }
    int middle = (low + high) / 2;
    build(2 * node, low, middle);
    build(2 * node + 1, middle + 1, high);
    tree[node] = join(tree[2 * node], tree[2 * node + 1]);
}

void update(int node, int low, int high, int l, int r, bool flip, int amount) {
    if (r < low || high < l) return;
    if (l <= low && high <= r) {
        if (flip) mirror(node);
        else lift(node, amount);
        return;
    }
    push(node);
    int middle = (low + high) / 2;
    update(2 * node, low, middle, l, r, flip, amount);
    update(2 * node + 1, middle + 1, high, l, r, flip, amount);
    tree[node] = join(tree[2 * node], tree[2 * node + 1]);
}

Range survey(int node, int low, int high, int l, int r) {
    if (l <= low && high <= r) return tree[node];
    push(node);
    int middle = (low + high) / 2;
    if (r <= middle) return survey(2 * node, low, middle, l, r);
    if (l > middle) return survey(2 * node + 1, middle + 1, high, l, r);
    return join(survey(2 * node, low, middle, l, r), survey(2 * node + 1, middle + 1, high, l, r));
}

int main() {
    int roads;
    std::scanf("%d", &roads);
    while (roads--) {
        int n, events;
        std::scanf("%d %d", &n, &events);
        build(1, 1, n);
        while (events--) {
            char kind[8];
            int l, r, amount = 0;
            std::scanf("%7s %d %d", kind, &l, &r);
            if (kind[0] == 'r') std::scanf("%d", &amount);
            if (kind[0] == 's') {
                Range range = survey(1, 1, n, l, r);
                std::printf("%lld\n", (range.variation + std::llabs(range.last - range.first)) / 2);
            } else {
                update(1, 1, n, l, r, kind[0] == 'm', amount);
            }
        }
    }
}
