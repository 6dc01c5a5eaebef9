// Assumes that the k tufts are consecutive among those in reach, in the order of their feet.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <deque>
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
    std::deque<int> starts, ends;  // for the latest start and the earliest end in the window
    for (int i = 0; i < int(stretches.size()); i++) {
        while (!starts.empty() && stretches[starts.back()].first <= stretches[i].first) starts.pop_back();
        while (!ends.empty() && stretches[ends.back()].second >= stretches[i].second) ends.pop_back();
        starts.push_back(i);
        ends.push_back(i);
        if (starts.front() <= i - needed) starts.pop_front();
        if (ends.front() <= i - needed) ends.pop_front();
        if (i + 1 >= needed && stretches[starts.front()].first <= stretches[ends.front()].second) return true;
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
    std::sort(tufts.begin(), tufts.end(), [](const Tuft &p, const Tuft &q) { return p.along < q.along; });
    double low = 0, high = 4e6;
    for (int round = 0; round < 50; round++) {
        double rope = (low + high) / 2;
        if (enough(rope)) high = rope;
        else low = rope;
    }
    std::printf("%.9f\n", high);
}
