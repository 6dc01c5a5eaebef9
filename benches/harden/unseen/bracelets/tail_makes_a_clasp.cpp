// Ends on a full block, which can make a second clasp with the direction bead.
#include <algorithm>
#include <cstdio>
#include <string>

const int BEADS = 80;
const std::string MARK = "0000000011";

std::string encode(long long x) {
    std::string beads = MARK;
    for (int bit = 59; bit >= 0; bit--) {
        beads += '0' + (x >> bit & 1);
        if (bit % 7 == 0 && bit > 0) beads += '1';
    }
    return beads + "01";
}

long long number_of(const std::string &beads) {
    long long x = 0;
    for (int bit = 0; bit < 60; bit++) {
        if (beads[BEADS - 3 - bit - bit / 7] == '1') x |= 1LL << bit;
    }
    return x;
}

long long decode(std::string beads) {
    for (int side = 0; side < 2; side++) {
        std::string twice = beads + beads;
        for (int start = 0; start < BEADS; start++) {
            if (twice.compare(start, MARK.size(), MARK) == 0) return number_of(twice.substr(start, BEADS));
        }
        std::reverse(beads.begin(), beads.end());
    }
    return 0;
}

int main() {
    char pass[8];
    int count;
    std::scanf("%7s %d", pass, &count);
    while (count--) {
        if (pass[0] == 'e') {
            long long x;
            std::scanf("%lld", &x);
            std::puts(encode(x).c_str());
        } else {
            char beads[BEADS + 1];
            std::scanf("%80s", beads);
            std::printf("%lld\n", decode(beads));
        }
    }
}
