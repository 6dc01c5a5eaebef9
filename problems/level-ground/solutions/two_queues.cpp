#include "ground.h"

long long count_sites(const std::vector<int> &h, int d) {
    // Fields that are higher, and that are lower, than all later ones in the site.
    std::vector<int> highs, lows;
    unsigned highest = 0, lowest = 0;
    long long sites = 0;
    for (int first = 0, last = 0; last < int(h.size()); last++) {
        while (highs.size() > highest && h[highs.back()] <= h[last]) highs.pop_back();
        while (lows.size() > lowest && h[lows.back()] >= h[last]) lows.pop_back();
        highs.push_back(last);
        lows.push_back(last);
        while (h[highs[highest]] - h[lows[lowest]] > d) {
            if (highs[highest] == first) highest++;
            if (lows[lowest] == first) lowest++;
            first++;
        }
        sites += last - first + 1;
    }
    return sites;
}
