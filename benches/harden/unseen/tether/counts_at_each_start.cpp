// Counts the stretches over each start afresh, which is quadratic in every halving.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

struct Tuft {
    double along, aside;
};

int needed;
double length;
std::vector<Tuft> tufts;

bool enough(double rope) {
    std::vector<std::pair<double, double>> stretches;
    for (const Tuft &tuft : tufts) {
        double slack = rope * rope - tuft.aside * tuft.aside;
        if (slack < 0) continue;
        double from = std::max(tuft.along - std::sqrt(slack), 0.0);
        double to = std::min(tuft.along + std::sqrt(slack), length);
        if (from <= to) stretches.push_back({from, to});
    }
    if (int(stretches.size()) < needed) return false;
    for (const auto &stretch : stretches) {
        int reached = 0;
        for (auto [from, to] : stretches) reached += from <= stretch.first && stretch.first <= to;
        if (reached >= needed) return true;
    }
    return false;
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
    double low = 0, high = 4e6;
    for (int round = 0; round < 50; round++) {
        double rope = (low + high) / 2;
        if (enough(rope)) high = rope;
        else low = rope;
    }
    std::printf("%.9f\n", high);
}
