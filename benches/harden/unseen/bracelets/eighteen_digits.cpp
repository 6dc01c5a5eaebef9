// Threads 18 decimal digits, although 10^18 has 19.
#include <algorithm>
#include <cstdio>
#include <string>

const int BEADS = 80;
const int DIGITS = 18;
const std::string MARK = "000011";
const std::string CODES[10] = {"0101", "0110", "0111", "1001", "1010", "1011", "1100", "1101", "1110", "1111"};

std::string encode(long long x) {
    std::string beads = MARK;
    for (int digit = 0; digit < DIGITS; digit++) {
        beads += CODES[x % 10];
        x /= 10;
    }
    return beads + "01";
}

long long number_of(const std::string &beads) {
    long long x = 0;
    for (int digit = DIGITS - 1; digit >= 0; digit--) {
        std::string code = beads.substr(MARK.size() + 4 * digit, 4);
        x = 10 * x + (std::find(CODES, CODES + 10, code) - CODES);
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
