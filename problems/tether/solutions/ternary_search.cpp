// Wrong: the distance to the k-th nearest tuft has many local minima along the path.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

int main() {
    int n, k;
    double a, b, c, d;
    std::scanf("%d %d %lf %lf %lf %lf", &n, &k, &a, &b, &c, &d);
    std::vector<double> x(n), y(n), away(n);
    for (int i = 0; i < n; i++) std::scanf("%lf %lf", &x[i], &y[i]);
    auto rope = [&](double t) {
        for (int i = 0; i < n; i++) away[i] = std::hypot(a + t * (c - a) - x[i], b + t * (d - b) - y[i]);
        std::nth_element(away.begin(), away.begin() + k - 1, away.end());
        return away[k - 1];
    };
    double low = 0, high = 1;
    for (int round = 0; round < 90; round++) {
        double third = (high - low) / 3;
        if (rope(low + third) < rope(high - third)) high -= third;
        else low += third;
    }
    std::printf("%.9f\n", rope(low));
}
