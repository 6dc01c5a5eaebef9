// Skips a mirror of one plot because it holds no step, although the steps beside it change.
#include <algorithm>
#include <cstdio>
#include <utility>

const int MAX_N = 100005;

struct Steps {
    long long up, down;
};

Steps tree[4 * MAX_N];
bool flipped[4 * MAX_N];
long long initial[MAX_N];

Steps single(long long step) {
    return {std::max(step, 0LL), std::max(-step, 0LL)};
}

Steps join(const Steps &left, const Steps &right) {
    return {left.up + right.up, left.down + right.down};
}

void flip(int node) {
    std::swap(tree[node].up, tree[node].down);
    flipped[node] = !flipped[node];
}

void push(int node) {
    if (!flipped[node]) return;
    flip(2 * node);
    flip(2 * node + 1);
    flipped[node] = false;
}

void build(int node, int low, int high) {
    flipped[node] = false;
    if (low == high) {
        tree[node] = single(initial[low + 1] - initial[low]);
        return;
    }
    int middle = (low + high) / 2;
    build(2 * node, low, middle);
    build(2 * node + 1, middle + 1, high);
    tree[node] = join(tree[2 * node], tree[2 * node + 1]);
}

void add(int node, int low, int high, int at, long long amount) {
    if (low == high) {
        tree[node] = single(tree[node].up - tree[node].down + amount);
        return;
    }
    push(node);
    int middle = (low + high) / 2;
    if (at <= middle) add(2 * node, low, middle, at, amount);
    else add(2 * node + 1, middle + 1, high, at, amount);
    tree[node] = join(tree[2 * node], tree[2 * node + 1]);
}

void mirror(int node, int low, int high, int l, int r) {
    if (r < low || high < l) return;
    if (l <= low && high <= r) return flip(node);
    push(node);
    int middle = (low + high) / 2;
    mirror(2 * node, low, middle, l, r);
    mirror(2 * node + 1, middle + 1, high, l, r);
    tree[node] = join(tree[2 * node], tree[2 * node + 1]);
}

Steps sum(int node, int low, int high, int l, int r) {
    if (l > r || r < low || high < l) return {0, 0};
    if (l <= low && high <= r) return tree[node];
    push(node);
    int middle = (low + high) / 2;
    return join(sum(2 * node, low, middle, l, r), sum(2 * node + 1, middle + 1, high, l, r));
}

int main() {
    int roads;
    std::scanf("%d", &roads);
    while (roads--) {
        int n, events;
        std::scanf("%d %d", &n, &events);
        for (int i = 1; i <= n; i++) std::scanf("%lld", &initial[i]);
        if (n > 1) build(1, 1, n - 1);
        long long first = initial[1];
        auto height = [&](int plot) {
            Steps steps = sum(1, 1, n - 1, 1, plot - 1);
            return first + steps.up - steps.down;
        };
        while (events--) {
            char kind[8];
            int l, r;
            std::scanf("%7s %d %d", kind, &l, &r);
            if (kind[0] == 's') {
                Steps steps = sum(1, 1, n - 1, l, r - 1);
                std::printf("%lld\n", std::max(steps.up, steps.down));
                continue;
            }
            long long left_change, right_change;
            if (kind[0] == 'r') {
                std::scanf("%lld", &left_change);
                right_change = left_change;
            } else {
                if (l == r) continue;
                left_change = -2 * height(l);
                right_change = -2 * height(r);
                mirror(1, 1, n - 1, l, r - 1);
            }
            if (l > 1) add(1, 1, n - 1, l - 1, left_change);
            else first += left_change;
            if (r < n) add(1, 1, n - 1, r, -right_change);
        }
    }
}
