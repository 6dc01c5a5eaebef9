// Tries a thousand evenly spaced stakes, and refines only round the best of them.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

struct Tuft {
    double along, aside;
};

int needed;
double length;
std::vector<Tuft> tufts;

double rope_at(double stake) {
    static std::vector<double> squares;
    squares.clear();
    for (const Tuft &tuft : tufts) {
        double gap = tuft.along - stake;
        squares.push_back(gap * gap + tuft.aside * tuft.aside);
    }
    std::nth_element(squares.begin(), squares.begin() + needed - 1, squares.end());
    return std::sqrt(squares[needed - 1]);
}

int main() {
    int n;
    long long a, b, c, d;
    std::scanf("%d %d %lld %lld %lld %lld", &n, &needed, &a, &b, &c, &d);
    length = std::hypot(c - a, d - b);
    double angle = std::atan2(d - b, c - a);
    double dx = std::cos(angle), dy = std::sin(angle);
    for (int i = 0; i < n; i++) {
        long long x, y;
        std::scanf("%lld %lld", &x, &y);
        tufts.push_back({(x - a) * dx + (y - b) * dy, (x - a) * dy - (y - b) * dx});
    }
    const int STEPS = 1000;
    double step = length / STEPS, best_stake = 0, best = rope_at(0);
    for (int i = 1; i <= STEPS; i++) {
        double rope = rope_at(i * step);
        if (rope < best) {
            best = rope;
            best_stake = i * step;
        }
    }
    double low = std::max(best_stake - step, 0.0), high = std::min(best_stake + step, length);
    for (int round = 0; round < 100; round++) {
        double left = (2 * low + high) / 3, right = (low + 2 * high) / 3;
        if (rope_at(left) < rope_at(right)) high = right;
        else low = left;
    }
    std::printf("%.9f\n", std::min(best, rope_at(low)));
}
