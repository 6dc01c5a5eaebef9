// Counts in 32 bits.
#include <set>

#include "ground.h"

long long count_sites(const std::vector<int> &h, int d) {
    std::multiset<int> site;
    unsigned sites = 0, first = 0;
    for (int height : h) {
        site.insert(height);
        while (*site.rbegin() - *site.begin() > d) site.erase(site.find(h[first++]));
        sites += site.size();
    }
    return sites;
}
