// Keeps the tufts in a set, so that those in one place count once.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <set>
#include <utility>
#include <vector>

struct Tuft {
    double along, aside;
};

int needed;
double length;
std::vector<Tuft> tufts;

bool enough(double rope) {
    std::vector<std::pair<double, int>> events;
    for (const Tuft &tuft : tufts) {
        double slack = rope * rope - tuft.aside * tuft.aside;
        if (slack < 0) continue;
        double from = std::max(tuft.along - std::sqrt(slack), 0.0);
        double to = std::min(tuft.along + std::sqrt(slack), length);
        if (from > to) continue;
        events.push_back({from, -1});
        events.push_back({to, 1});
    }
    std::sort(events.begin(), events.end());
    int open = 0;
    for (const auto &event : events) {
        open -= event.second;
        if (open >= needed) return true;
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
    std::set<std::pair<long long, long long>> places;
    for (int i = 0; i < n; i++) {
        long long x, y;
        std::scanf("%lld %lld", &x, &y);
        places.insert({x, y});
    }
    needed = std::min<int>(needed, places.size());
    for (auto [x, y] : places) {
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
