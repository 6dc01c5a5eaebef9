// Stuffs a 0 after every five ones, and runs out of beads when there are too many.
#include <algorithm>
#include <cstdio>
#include <string>

const int BEADS = 80;
const std::string MARK = "011111101";

std::string encode(long long x) {
    std::string beads = MARK;
    int ones = 1;
    for (int bit = 59; bit >= 0; bit--) {
        bool one = x >> bit & 1;
        beads += '0' + one;
        ones = one ? ones + 1 : 0;
        if (ones == 5) {
            beads += '0';
            ones = 0;
        }
    }
    beads.resize(BEADS - 1, '0');
    return beads + '0';
}

long long number_of(const std::string &beads) {
    long long x = 0;
    int at = MARK.size(), ones = 1;
    for (int bit = 0; bit < 60; bit++) {
        bool one = at < BEADS && beads[at] == '1';
        at++;
        x = 2 * x + one;
        ones = one ? ones + 1 : 0;
        if (ones == 5) {
            at++;
            ones = 0;
        }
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
