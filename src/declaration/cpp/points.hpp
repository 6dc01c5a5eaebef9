
// The checks of a list of points. Coordinates are at most 2^61, so that cross products fit.
struct Points {
    typedef std::pair<Int, Int> Point;
    std::vector<Point> points;
    size_t count;
    bool fits = true, differ;

    explicit Points(const List &list) : count(list.cells.size() / 2), differ(list.distinct(2)) {
        for (Int cell : list.cells) fits = fits && -(Int(1) << 61) <= cell && cell <= Int(1) << 61;
        for (size_t i = 0; i < count; i++) points.push_back({list.cells[2 * i], list.cells[2 * i + 1]});
    }
    Point corner(size_t i) const { return points[i % count]; }
    static Int cross(Point a, Point b, Point c) {
        return (b.first - a.first) * (c.second - a.second) - (b.second - a.second) * (c.first - a.first);
    }
    static int turn(Point a, Point b, Point c) { return (cross(a, b, c) > 0) - (cross(a, b, c) < 0); }

    Int doubled_area() const {
        Wide sum = 0;
        for (size_t i = 1; fits && i < count; i++) sum += Wide(cross(points[0], points[i - 1], points[i]));
        return Int(sum);
    }
    bool counterclockwise() const { return doubled_area() > 0; }
    bool clockwise() const { return doubled_area() < 0; }

    bool general_position() const {
        if (!fits || !differ) return false;
        for (size_t i = 0; i < count; i++) {
            std::vector<Point> ways;
            for (size_t j = 0; j < i; j++) {
                Int x = points[j].first - points[i].first, y = points[j].second - points[i].second;
                ways.push_back(std::max(Point(x, y), Point(-x, -y)));
            }
            std::sort(ways.begin(), ways.end(), [](Point a, Point b) { return cross({}, a, b) < 0; });
            for (size_t j = 1; j < i; j++)
                if (!cross({}, ways[j - 1], ways[j])) return false;
        }
        return true;
    }
    bool convex_polygon() const {
        if (!fits || count < 3) return false;
        int direction = turn(corner(0), corner(1), corner(2)), lowest = 0;
        for (size_t i = 0; i < count; i++) {
            if (turn(corner(i), corner(i + 1), corner(i + 2)) != direction) return false;
            lowest += corner(i + 1) < std::min(corner(i), corner(i + 2));
        }
        return direction && lowest == 1;
    }

    Point from(size_t side) const { return std::min(corner(side), corner(side + 1)); }
    Point to(size_t side) const { return std::max(corner(side), corner(side + 1)); }
    bool straddles(size_t a, size_t b) const { return turn(from(a), to(a), from(b)) * turn(from(a), to(a), to(b)) <= 0; }
    bool meet(size_t a, size_t b) const {
        if ((a + 1) % count == b || (b + 1) % count == a) return false;
        return from(a) <= to(b) && from(b) <= to(a) && straddles(a, b) && straddles(b, a);
    }
    bool below(size_t a, size_t b) const {
        if (from(a) < from(b)) return !below(b, a);
        int height = turn(from(b), to(b), from(a));
        if (!height) height = turn(from(b), to(b), to(a));
        return height ? height < 0 : a < b;
    }
    // Shamos and Hoey's sweep: two sides are next to each other in it before they first meet.
    bool simple_polygon() const {
        if (!fits || !differ || count < 3) return false;
        // A side ends at the event with its number, and starts at the one with `count` more.
        std::vector<std::pair<Point, size_t>> events;
        for (size_t i = 0; i < count; i++) {
            Point a = corner(i), b = corner(i + 1), c = corner(i + 2);
            if (!turn(a, b, c) && (a < b) != (b < c)) return false;
            events.push_back({to(i), i}), events.push_back({from(i), count + i});
        }
        std::sort(events.begin(), events.end());
        auto order = [this](size_t a, size_t b) { return below(a, b); };
        std::set<size_t, decltype(order)> passing(order);
        for (const auto &event : events) {
            size_t side = event.second % count;
            bool starts = event.second >= count;
            if (!starts) passing.erase(side);
            auto above = passing.lower_bound(side);
            bool has_above = above != passing.end(), has_below = above != passing.begin();
            if (!starts && has_above && has_below && meet(*std::prev(above), *above)) return false;
            if (starts && has_above && meet(side, *above)) return false;
            if (starts && has_below && meet(side, *std::prev(above))) return false;
            if (starts) passing.insert(side);
        }
        return true;
    }
};
