// Wrong: reads a bracelet in one direction only.
#include <cstdio>
#include <cstring>
#include <initializer_list>

const int BEADS = 80, CLASP = 8, BLOCK = 7;

void encode() {
    long long x;
    std::scanf("%lld", &x);
    char beads[BEADS + 1] = {};
    std::memset(beads, '0', BEADS);
    beads[CLASP] = beads[CLASP + 1] = beads[BEADS - 1] = '1';
    for (int bit = 0, at = CLASP + 2; bit < 60; bit++) {
        beads[at++] = '0' + (x >> bit & 1);
        if (bit % BLOCK == BLOCK - 1) beads[at++] = '1';
    }
    std::puts(beads);
}

long long decode() {
    char beads[BEADS + 1];
    std::scanf("%80s", beads);
    for (int step : {1}) {
        for (int start = 0; start < BEADS; start++) {
            auto one = [&](int at) { return beads[(start + step * at) % BEADS] == '1'; };
            bool found = one(CLASP) && one(CLASP + 1);
            for (int at = 0; at < CLASP; at++) found = found && !one(at);
            if (!found) continue;
            long long x = 0;
            for (int bit = 0; bit < 60; bit++)
                if (one(CLASP + 2 + bit + bit / BLOCK)) x |= 1LL << bit;
            return x;
        }
    }
    return 0;
}

int main() {
    char pass[8];
    int t;
    std::scanf("%7s %d", pass, &t);
    while (t--) {
        if (pass[0] == 'e') encode();
        else std::printf("%lld\n", decode());
    }
}
