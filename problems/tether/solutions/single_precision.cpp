// Wrong: float is too coarse for a short rope far from the start of the path.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

int n, k;
float length;
std::vector<float> along, aside;

bool enough(float rope) {
    std::vector<std::pair<float, bool>> events;  // a place, and whether a stretch ends there
    for (int i = 0; i < n; i++) {
        if (aside[i] > rope) continue;
        float half = std::sqrt((rope - aside[i]) * (rope + aside[i]));
        float from = std::max(along[i] - half, 0.0f), to = std::min(along[i] + half, length);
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
    float a, b, c, d;
    std::scanf("%d %d %f %f %f %f", &n, &k, &a, &b, &c, &d);
    length = std::hypot(c - a, d - b);
    float dx = length > 0 ? (c - a) / length : 1, dy = length > 0 ? (d - b) / length : 0;
    for (int i = 0; i < n; i++) {
        float x, y;
        std::scanf("%f %f", &x, &y);
        along.push_back((x - a) * dx + (y - b) * dy);
        aside.push_back(std::abs((x - a) * dy - (y - b) * dx));
    }
    float low = 0, high = 3e6;
    for (int round = 0; round < 48; round++) {
        float rope = (low + high) / 2;
        (enough(rope) ? high : low) = rope;
    }
    std::printf("%.9f\n", high);
}
