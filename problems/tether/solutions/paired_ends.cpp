// Solves |A + t (B - A) - P|^2 <= r^2 for t, from exact integer coefficients. Then k ranges
// share a point if and only if, for some i, the (i + k - 1)-th start is not after the i-th end.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

int main() {
    int n;
    std::size_t k;
    long long a, b, c, d;
    std::scanf("%d %zu %lld %lld %lld %lld", &n, &k, &a, &b, &c, &d);
    long long u = c - a, v = d - b, norm = u * u + v * v;
    std::vector<long long> x(n), y(n);
    for (int i = 0; i < n; i++) {
        std::scanf("%lld %lld", &x[i], &y[i]);
        x[i] -= a;
        y[i] -= b;
    }
    double low = 0, high = 1 << 22;
    while (high - low > 1e-8 * std::max(1.0, low)) {
        double rope = (low + high) / 2;
        std::vector<double> starts, ends;  // t times norm
        for (int i = 0; i < n; i++) {
            double dot = x[i] * u + y[i] * v, cross = x[i] * v - y[i] * u;
            double room = rope * rope * norm - cross * cross;
            if (room < 0 || (norm == 0 && std::hypot(x[i], y[i]) > rope)) continue;
            double root = std::sqrt(room);
            if (dot + root < 0 || dot - root > norm) continue;
            starts.push_back(dot - root);
            ends.push_back(dot + root);
        }
        std::sort(starts.begin(), starts.end());
        std::sort(ends.begin(), ends.end());
        bool shared = false;
        for (std::size_t i = 0; i + k <= starts.size(); i++) shared |= starts[i + k - 1] <= ends[i];
        (shared ? high : low) = rope;
    }
    std::printf("%.9f\n", high);
}
