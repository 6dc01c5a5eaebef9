// Plausible solutions with a known weakness. `victims NAME` reads an input of its declaration in
// recipes.toml, and prints how many steps it took or how many answers it got wrong.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <unordered_map>

typedef unsigned long long Word;
typedef unsigned __int128 Wide;
const int MOST = 200005;

long long count, a[MOST];
char text[MOST], pattern[MOST];
Word base = 131, modulus, second_base = 1, second_modulus = 1;
bool lowest_first;

long long next() {
    long long value;
    if (scanf("%lld", &value) != 1) exit(1);
    return value;
}
int word(char *into) {
    if (scanf("%s", into) != 1) exit(1);
    return strlen(into);
}

// Words

Word hash(const char *s, int length, Word base, Word modulus) {
    Wide h = 0;
    for (int i = 0; i < length; i++) {
        h = h * base + (s[lowest_first ? length - 1 - i : i] - 'a' + 1);
        h = modulus ? h % modulus : Word(h);
    }
    return h;
}
bool collide(const char *s, const char *t, int length) {
    return memcmp(s, t, length) && hash(s, length, base, modulus) == hash(t, length, base, modulus) &&
           hash(s, length, second_base, second_modulus) == hash(t, length, second_base, second_modulus);
}
void hashed_search() {
    int n = word(text), m = word(pattern);
    for (int i = 0; i + m <= n; i++) count += collide(text + i, pattern, m);
}
void hashed_ranges() {
    next();
    int q = next();
    word(text);
    while (q--) {
        int l = next(), r = next(), l2 = next(), r2 = next();
        count += r - l == r2 - l2 && collide(text + l - 1, text + l2 - 1, r - l + 1);
    }
}
void hashed_set() {
    std::unordered_map<Word, Word> seen;
    for (int n = next(); n--;) {
        int length = word(text);
        Word exact = hash(text, length, 27, 0);
        count += seen.emplace(hash(text, length, base, modulus), exact).first->second != exact;
    }
}
void naive_search() {
    int n = word(text), m = word(pattern);
    for (int i = 0; i + m <= n; i++)
        for (int j = 0; count++, j < m && text[i + j] == pattern[j];) j++;
}
// Goes through all the borders of each prefix, expecting hardly any.
void border_walk() {
    int n = word(text);
    for (int i = 1, k = 0; i < n; i++) {
        while (k && text[i] != text[k]) k = a[k - 1];
        a[i] = k += text[i] == text[k];
        for (int border = k; border; border = a[border - 1]) count++;
    }
}
int rows, columns;
void flood(int row, int column, int depth) {
    if (row < 0 || column < 0 || row >= rows || column >= columns) return;
    if (text[row * columns + column] != '.') return;
    text[row * columns + column] = 0;
    if (depth > count) count = depth;
    for (int step : {-1, 1}) flood(row + step, column, depth + 1), flood(row, column + step, depth + 1);
}
void flood_depth() {
    rows = next(), columns = next();
    for (int row = 0; row < rows; row++) word(text + row * columns);
    for (int cell = 0; cell < rows * columns; cell++) flood(cell / columns, cell % columns, 1);
}

// Keys

struct Counted {
    bool operator()(long long x, long long y) const { return count++, x == y; }
};
typedef std::unordered_map<long long, int, std::hash<long long>, Counted> Table;
int read_case() {
    if (next() != 1) exit(1);
    int n = next();
    for (int i = 0; i < n; i++) a[i] = next();
    return n;
}
void table(int reserved) {
    Table counts;
    if (reserved) counts.reserve(reserved);
    for (int n = read_case(), i = 0; i < n; i++) counts[a[i]]++;
}
void table_of_queries() {
    Table counts;
    for (int q = next(); q--;) word(text), counts[next()]++;
}
enum Pivot { FIRST, MIDDLE, MEDIAN };
void order(int i, int j) {
    if (a[i] > a[j]) std::swap(a[i], a[j]);
}
void quicksort(int left, int right, Pivot choice) {
    if (left >= right) return;
    int middle = (left + right) / 2, i = left, j = right;
    if (choice == MEDIAN) order(left, middle), order(middle, right), order(left, middle);
    long long pivot = a[choice == FIRST ? left : middle];
    while (i <= j) {
        while (count++, a[i] < pivot) i++;
        while (count++, a[j] > pivot) j--;
        if (i <= j) std::swap(a[i++], a[j--]);
    }
    quicksort(left, j, choice), quicksort(i, right, choice);
}
void one_sided_quicksort(int left, int right) {
    if (left >= right) return;
    int place = left;
    for (int i = left; i < right; i++, count++)
        if (a[i] < a[right]) std::swap(a[i], a[place++]);
    std::swap(a[place], a[right]);
    one_sided_quicksort(left, place - 1), one_sided_quicksort(place + 1, right);
}
// Counts the cases on which a mistake shows.
void each_case(bool is_wrong(int n)) {
    for (int t = next(); t--;) {
        int n = next();
        for (int i = 0; i < n; i++) a[i] = next();
        count += is_wrong(n);
    }
}
bool maximum_from_zero(int n) {
    while (n && a[n - 1] < 0) n--;
    return !n;
}
bool small_infinity(int n) {
    while (n > 1 && llabs(a[n - 1] - a[n - 2]) < 2000000000) n--;
    return n > 1;
}
bool float_sum(int n) {
    while (n > 1 && (!a[n - 1] || float(a[n - 2]) + float(a[n - 1]) != float(a[n - 2]))) n--;
    return n > 1;
}
bool second_greatest_of_equals(int n) {
    int i = 1;
    while (i < n && a[i] == a[0]) i++;
    return n > 2 && i == n;
}

// Queries

void each_range(long long cost(int n, int l, int r)) {
    int n = next();
    for (int q = next(); q--;) {
        int l = next();
        count += cost(n, l, next());
    }
}
// A query of kind 1 costs one step, or one for each update so far.
void each_query(bool scans_updates) {
    next();
    for (int q = next(), updates = 0; q--; next(), next()) next() ? count += scans_updates ? updates : 1 : updates++;
}

// Graphs

int vertices, first[MOST], following[MOST], target[MOST], weight[MOST], arcs;
void add_edge(int u, int v, int w) {
    following[++arcs] = first[u], first[u] = arcs, target[arcs] = v, weight[arcs] = w;
    following[++arcs] = first[v], first[v] = arcs, target[arcs] = u, weight[arcs] = w;
}
// With a queue it is SPFA. With the least entry first it is Dijkstra's, and takes stale entries too.
void shortest_paths(bool least_first) {
    vertices = next();
    for (int m = next(); m--;) {
        int u = next(), v = next();
        add_edge(u, v, next());
    }
    static long long keys[MOST];
    static int waiting[MOST], queued[MOST];
    for (int v = 2; v <= vertices; v++) a[v] = 1e18;
    waiting[0] = 1;
    for (int head = 0, tail = 1; head != tail; head = (head + 1) % MOST) {
        for (int i = head; least_first && i < tail; i++)
            if (keys[i] < keys[head]) std::swap(keys[i], keys[head]), std::swap(waiting[i], waiting[head]);
        int u = waiting[head];
        queued[u] = 0;
        for (int arc = first[u]; arc; arc = following[arc], count++) {
            int v = target[arc];
            if (a[u] + weight[arc] >= a[v]) continue;
            a[v] = a[u] + weight[arc];
            if (least_first || !queued[v]++) keys[tail] = a[v], waiting[tail] = v, tail = (tail + 1) % MOST;
        }
    }
}
int read_route() {
    vertices = next();
    int m = next(), source = next();
    next();
    while (m--) {
        int u = next(), v = next();
        following[++arcs] = first[u], first[u] = arcs, target[arcs] = v, weight[arcs] = next();
    }
    for (int v = 0; v < vertices; v++) a[v] = v == source ? 0 : 1e18;
    return source;
}
enum Order { OLDEST, SMALL_FIRST, LARGE_LAST, LEAST_OLD_KEY, ALSO_ON_TIES };
// Shortest paths from the source that the input names. It gives up after a million steps.
void route(Order order) {
    static bool queued[MOST];
    std::deque<std::pair<long long, int>> queue = {{0, read_route()}};
    while (!queue.empty() && count < 1000000) {
        long long total = 0;
        for (auto &entry : queue) {
            if (order >= LEAST_OLD_KEY && entry < queue[0]) std::swap(entry, queue[0]);
            if (order == LARGE_LAST) total += a[entry.second];
            if (order == ALSO_ON_TIES && queue.size() > 2000) return void(count = 1000000);
        }
        int u = queue[0].second;
        queue.pop_front(), queued[u] = false;
        for (int arc = first[u]; arc; arc = following[arc], count++) {
            int v = target[arc];
            if (a[u] + weight[arc] >= a[v] + (order == ALSO_ON_TIES)) continue;
            a[v] = a[u] + weight[arc];
            if (queued[v] && order != ALSO_ON_TIES) continue;
            bool is_small = order == SMALL_FIRST ? !queue.empty() && a[v] <= a[queue[0].second]
                                                 : order == LARGE_LAST && a[v] * double(queue.size()) <= total;
            is_small ? queue.push_front({a[v], v}) : queue.push_back({a[v], v});
            queued[v] = true;
        }
    }
}
void pairs_of_arcs() {
    read_route();
    for (int u = 0; u < vertices; u++)
        for (int arc = first[u]; arc; arc = following[arc])
            for (int other = first[u]; other; other = following[other]) count++;
}
// Follows the first arcs from the source, until it is back or gives up.
void walk_round() {
    int source = read_route(), u = source, steps = 0;
    while (first[u] && ++steps <= vertices)
        if ((u = target[first[u]]) == source) return void(count = steps);
}
int find(int v) {
    while (a[v]) v = a[v], count++;
    return v;
}
void union_find(bool first_below) {
    next();
    for (int q = next(); q--;) {
        int kind = next(), u = find(next() + 1), v = find(next() + 1);
        if (kind == 0 && u != v) first_below ? a[u] = v : a[v] = u;
    }
}
int parent[MOST], depth[MOST], height[MOST], heavy[MOST];
void hang(int u) {
    for (int arc = first[u]; arc; arc = following[arc]) {
        int v = target[arc];
        if (v == parent[u]) continue;
        parent[v] = u, depth[v] = depth[u] + 1, a[u]++;
        hang(v);
        if (height[v] >= height[u]) height[u] = height[v] + 1, heavy[u] = v;
    }
}
int read_tree() {
    vertices = next();
    int q = next();
    for (int i = 1; i < vertices; i++) {
        int u = next();
        add_edge(u, next(), 0);
    }
    return hang(1), q;
}
void walks_up() {
    for (int q = read_tree(); q--;)
        for (int u = next(), v = next(); u != v; count++) depth[u] > depth[v] ? u = parent[u] : v = parent[v];
}
void pairs_of_children() {
    read_tree();
    for (int v = 1; v <= vertices; v++) count += a[v] * a[v];
}
void walks_from_leaves() {
    read_tree();
    for (int v = 1; v <= vertices; v++) count += a[v] ? 0 : depth[v];
}
void light_edges() {
    read_tree();
    for (int v = 1; v <= vertices; v++)
        for (int u = v; parent[u]; u = parent[u]) count += heavy[parent[u]] != u;
}
// Each heavy path on the way up costs the logarithm of the part of it that is used.
void heavy_paths() {
    read_tree();
    for (int v = 1; v <= vertices; v++)
        for (int u = v, length = 1; u; u = parent[u], length++)
            if (heavy[parent[u]] != u) count += int(std::log2(length)), length = 0;
}

// Numbers

bool passes(Word n, Word witness, bool strong) {
    Word exponent = n - 1;
    int twos = 0;
    for (; strong && exponent % 2 == 0; exponent /= 2) twos++;
    Wide x = 1;
    for (Wide square = witness % n; exponent; exponent /= 2, square = square * square % n)
        if (exponent % 2) x = x * square % n;
    bool is_prime = x == 1;
    for (; twos--; x = x * x % n) is_prime |= x == n - 1;
    return is_prime;
}
void primality(bool strong) {
    for (int t = next(); t--;) {
        Word n = next();
        bool guess = n > 40, truth = guess;
        for (int witness : {2, 3, 5, 7}) guess = guess && passes(n, witness, strong);
        for (int witness : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) truth = truth && passes(n, witness, true);
        count += guess != truth;
    }
}
void small_divisors() {
    for (int t = next(); t--;)
        for (long long n = next(), d = 1; d < 10000; d++) count += n % d == 0;
}
// Calls a number prime if it has no divisor below a million.
void short_trial_division() {
    for (int t = next(); t--;) {
        long long n = next(), d = 2;
        while (d < 1000000 && n % d) d++;
        count += d == 1000000 && !passes(n, 2, true);
    }
}
void square_root() {
    for (int t = next(); t--;) {
        long long n = next(), root = std::sqrt(double(n));
        count += root * root > n;
    }
}
void logarithm() {
    for (int t = next(); t--;) {
        long long n = next();
        count += n >> int(std::log2(double(n))) != 1;
    }
}
void euclid() {
    for (long long x = next(), y = next(); y; count++) std::swap(x %= y, y);
}
void cross_product() {
    next();
    long long x = next(), y = next(), ux = next() - x, uy = next() - y, vx = next() - x, vy = next() - y;
    volatile double left = double(ux) * vy, right = double(uy) * vx;
    count = (left == right) != (ux * vy == uy * vx);
}
void gift_wrapping() {
    int n = next(), start = 0;
    long long *x = a, *y = a + n;
    for (int i = 0; i < n; i++) {
        x[i] = next(), y[i] = next();
        if (x[i] < x[start] || (x[i] == x[start] && y[i] < y[start])) start = i;
    }
    int at = start;
    do {
        int best = (at + 1) % n;
        for (int i = 0; i < n; i++, count++)
            if ((x[best] - x[at]) * (y[i] - y[at]) < (y[best] - y[at]) * (x[i] - x[at])) best = i;
        at = best;
    } while (at != start);
}

int main(int given, char **arguments) {
    Word *settings[] = {&base, &modulus, &second_base, &second_modulus};
    for (int i = 2; i < given; i++) *settings[i - 2] = strtoull(arguments[i], 0, 10);
    const struct {
        const char *name;
        void (*run)();
    } victims[] = {
        {"hashed-search", hashed_search},
        {"hashed-ranges", hashed_ranges},
        {"hashed-ranges-lowest-first", [] { lowest_first = true, hashed_ranges(); }},
        {"hashed-set", hashed_set},
        {"naive-search", naive_search},
        {"border-walk", border_walk},
        {"flood-depth", flood_depth},
        {"table", [] { table(0); }},
        {"table-reserved-100000", [] { table(100000); }},
        {"table-reserved-200000", [] { table(200000); }},
        {"table-of-queries", table_of_queries},
        {"quicksort-first", [] { quicksort(0, read_case() - 1, FIRST); }},
        {"quicksort-middle", [] { quicksort(0, read_case() - 1, MIDDLE); }},
        {"quicksort-median", [] { quicksort(0, read_case() - 1, MEDIAN); }},
        {"quicksort-one-sided", [] { one_sided_quicksort(0, read_case() - 1); }},
        {"maximum-from-zero", [] { each_case(maximum_from_zero); }},
        {"small-infinity", [] { each_case(small_infinity); }},
        {"float-sum", [] { each_case(float_sum); }},
        {"second-greatest", [] { each_case(second_greatest_of_equals); }},
        {"loop-inside", [] { each_range([](int, int l, int r) { return 0LL + r - l; }); }},
        {"loop-outside", [] { each_range([](int n, int l, int r) { return 0LL + n - r + l; }); }},
        {"both-ends", [] { each_range([](int n, int l, int r) { return 0LL + (r - l == n); }); }},
        {"slow-query", [] { each_query(false); }},
        {"scan-of-updates", [] { each_query(true); }},
        {"route-spfa", [] { route(OLDEST); }},
        {"route-small-first", [] { route(SMALL_FIRST); }},
        {"route-large-last", [] { route(LARGE_LAST); }},
        {"route-queued-once", [] { route(LEAST_OLD_KEY); }},
        {"route-on-ties", [] { route(ALSO_ON_TIES); }},
        {"pairs-of-arcs", pairs_of_arcs},
        {"walk-round", walk_round},
        {"heavy-paths", heavy_paths},
        {"gift-wrapping", gift_wrapping},
        {"spfa", [] { shortest_paths(false); }},
        {"dijkstra", [] { shortest_paths(true); }},
        {"first-below-second", [] { union_find(true); }},
        {"second-below-first", [] { union_find(false); }},
        {"recursion-depth", [] { read_tree(), count = height[1]; }},
        {"walks-up", walks_up},
        {"pairs-of-children", pairs_of_children},
        {"walks-from-leaves", walks_from_leaves},
        {"light-edges", light_edges},
        {"fermat", [] { primality(false); }},
        {"miller-rabin", [] { primality(true); }},
        {"small-divisors", small_divisors},
        {"short-trial-division", short_trial_division},
        {"square-root", square_root},
        {"logarithm", logarithm},
        {"euclid", euclid},
        {"cross-product", cross_product},
    };
    for (auto victim : victims)
        if (!strcmp(victim.name, arguments[1])) return victim.run(), printf("%lld\n", count), 0;
    return 2;
}
