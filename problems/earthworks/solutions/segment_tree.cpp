// A segment tree of first height, last height and variation, with lazy maps h -> sign * h + shift.
#include <cstdio>
#include <cstdlib>

using Height = long long;

struct Node {
    Height first, last, variation, sign, shift;
} tree[1 << 18];

Node join(const Node &a, const Node &b) {
    return {a.first, b.last, a.variation + std::abs(a.last - b.first) + b.variation, 1, 0};
}

void apply(Node &node, Height sign, Height shift) {
    node.first = sign * node.first + shift;
    node.last = sign * node.last + shift;
    node.sign *= sign;
    node.shift = sign * node.shift + shift;
}

void build(int at, int low, int high) {
    if (low == high) {
        int h;
        std::scanf("%d", &h);
        tree[at] = {h, h, 0, 1, 0};
        return;
    }
    int middle = (low + high) / 2;
    build(2 * at, low, middle);
    build(2 * at + 1, middle + 1, high);
    tree[at] = join(tree[2 * at], tree[2 * at + 1]);
}

// Maps the plots l to r, and sums them up.
Node visit(int at, int low, int high, int l, int r, int sign, int shift) {
    if (l <= low && high <= r) {
        apply(tree[at], sign, shift);
        return tree[at];
    }
    apply(tree[2 * at], tree[at].sign, tree[at].shift);
    apply(tree[2 * at + 1], tree[at].sign, tree[at].shift);
    int middle = (low + high) / 2;
    auto left = [&] { return visit(2 * at, low, middle, l, r, sign, shift); };
    auto right = [&] { return visit(2 * at + 1, middle + 1, high, l, r, sign, shift); };
    Node range = r <= middle ? left() : l > middle ? right() : join(left(), right());
    tree[at] = join(tree[2 * at], tree[2 * at + 1]);
    return range;
}

int main() {
    int t;
    std::scanf("%d", &t);
    while (t--) {
        int n, q;
        std::scanf("%d %d", &n, &q);
        build(1, 1, n);
        while (q--) {
            char kind[8];
            int l, r, x = 0;
            std::scanf("%7s %d %d", kind, &l, &r);
            if (kind[0] == 'r') std::scanf("%d", &x);
            Node range = visit(1, 1, n, l, r, kind[0] == 'm' ? -1 : 1, x);
            if (kind[0] == 's') std::printf("%lld\n", (range.variation + std::abs(range.last - range.first)) / 2);
        }
    }
}
