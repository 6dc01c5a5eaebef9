// Wrong: divides by zero when the path is a single point.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

int n, k;
double length;
std::vector<double> along, aside;

bool enough(double rope) {
    std::vector<std::pair<double, bool>> events;  // a place, and whether a stretch ends there
    for (int i = 0; i < n; i++) {
        if (aside[i] > rope) continue;
        double half = std::sqrt((rope - aside[i]) * (rope + aside[i]));
        double from = std::max(along[i] - half, 0.0), to = std::min(along[i] + half, length);
        if (from > to) continue;
        events.push_back({from, false});
        events.push_back({to, true});
    }
    std::sort(events.begin(), events.end());
    int open = 0;
    for (auto [place, ends] : events) {
        open += ends ? -1 : 1;
        if (open >= k) return true;
    }
    return false;
}

int main() {
    double a, b, c, d;
    std::scanf("%d %d %lf %lf %lf %lf", &n, &k, &a, &b, &c, &d);
    length = std::hypot(c - a, d - b);
    double dx = (c - a) / length, dy = (d - b) / length;
    for (int i = 0; i < n; i++) {
        double x, y;
        std::scanf("%lf %lf", &x, &y);
        along.push_back((x - a) * dx + (y - b) * dy);
        aside.push_back(std::abs((x - a) * dy - (y - b) * dx));
    }
    double low = 0, high = 3e6;
    for (int round = 0; round < 48; round++) {
        double rope = (low + high) / 2;
        (enough(rope) ? high : low) = rope;
    }
    std::printf("%.9f\n", high);
}
