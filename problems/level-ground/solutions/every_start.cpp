// Walks on from each field until the site is not level.
#include "ground.h"

long long count_sites(const std::vector<int> &h, int d) {
    long long sites = 0;
    for (unsigned first = 0; first < h.size(); first++) {
        int low = h[first], high = h[first];
        for (unsigned last = first; last < h.size(); last++) {
            if (h[last] < low) low = h[last];
            if (h[last] > high) high = h[last];
            if (high - low > d) break;
            sites++;
        }
    }
    return sites;
}
