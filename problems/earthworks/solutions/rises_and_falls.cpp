// Keeps only the differences h[i] - h[i - 1], as sums of rises and of falls that a mirror swaps.
#include <cstdio>

struct Sums {
    long long up, down;
    bool swapped;
} sums[1 << 18];
int size;

void mirror(int at) { sums[at] = {sums[at].down, sums[at].up, !sums[at].swapped}; }

// Calls act on the nodes that make up the differences from l up to, but without, r.
template <class Act> void each(int l, int r, Act act, int at = 1, int low = 0, int high = size) {
    if (r <= low || high <= l) return;
    if (l <= low && high <= r) return act(at);
    if (sums[at].swapped) mirror(2 * at), mirror(2 * at + 1);
    each(l, r, act, 2 * at, low, (low + high) / 2);
    each(l, r, act, 2 * at + 1, (low + high) / 2, high);
    sums[at] = {sums[2 * at].up + sums[2 * at + 1].up, sums[2 * at].down + sums[2 * at + 1].down, false};
}

Sums total(int l, int r) {
    Sums all{};
    each(l, r, [&](int at) { all.up += sums[at].up, all.down += sums[at].down; });
    return all;
}

long long height(int plot) {
    Sums all = total(0, plot);
    return all.up - all.down;
}

void add(int i, long long x) {
    each(i, i + 1, [&](int at) {
        long long step = sums[at].up - sums[at].down + x;
        sums[at] = {step > 0 ? step : 0, step < 0 ? -step : 0, false};
    });
}

int main() {
    int t;
    std::scanf("%d", &t);
    while (t--) {
        int n, q;
        std::scanf("%d %d", &n, &q);
        for (size = 1; size < n;) size *= 2;
        for (int at = 1; at < 2 * size; at++) sums[at] = {};
        for (int i = 0, before = 0, h; i < n; i++, before = h) {
            std::scanf("%d", &h);
            add(i, h - before);
        }
        while (q--) {
            char kind[8];
            int l, r, x;
            std::scanf("%7s %d %d", kind, &l, &r);
            if (kind[0] == 'r') {
                std::scanf("%d", &x);
                add(l - 1, x);
                add(r, -x);
            } else if (kind[0] == 'm') {
                long long first = height(l), last = height(r);
                each(l, r, mirror);
                add(l - 1, -2 * first);
                add(r, 2 * last);
            } else {
                Sums range = total(l, r);
                std::printf("%lld\n", range.up > range.down ? range.up : range.down);
            }
        }
    }
}
