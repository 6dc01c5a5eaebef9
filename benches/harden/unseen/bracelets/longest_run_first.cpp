// Scrambles the number and takes the longest run of zeros for a clasp of twelve, with no spacers.
#include <algorithm>
#include <cstdio>
#include <string>

const int BEADS = 80;
const unsigned long long SCRAMBLE = 0x9e3779b97f4a7c15ULL;
const std::string CLASP(12, '0');

std::string encode(long long x) {
    unsigned long long scrambled = x ^ SCRAMBLE;
    std::string beads = CLASP + "11";
    for (int bit = 63; bit >= 0; bit--) beads += '0' + (scrambled >> bit & 1);
    return beads + "01";
}

long long decode(std::string beads) {
    std::string least = beads;
    for (int side = 0; side < 2; side++) {
        for (int turn = 0; turn < BEADS; turn++) {
            least = std::min(least, beads);
            std::rotate(beads.begin(), beads.begin() + 1, beads.end());
        }
        std::reverse(beads.begin(), beads.end());
    }
    // The least reading leaves the clasp by way of 10, so it runs backwards.
    std::reverse(least.begin(), least.end());
    return std::stoull(least.substr(2, 64), nullptr, 2) ^ SCRAMBLE;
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
