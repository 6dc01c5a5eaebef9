
// The rows of a structure. A word is held as its index in `words` until `rank_words` is called.
struct List {
    std::vector<Int> cells;
    std::vector<std::string> words;
    std::vector<size_t> word_cells, part;

    void push(Int value) { cells.push_back(present(value)); }
    void push_word(const std::string &word) {
        word_cells.push_back(cells.size()), cells.push_back(0), words.push_back(word);
    }
    List &rank_words() {
        std::vector<std::string> order = words;
        std::sort(order.begin(), order.end());
        for (size_t i = 0; i < words.size(); i++)
            cells[word_cells[i]] = std::lower_bound(order.begin(), order.end(), words[i]) - order.begin();
        return *this;
    }

    bool less(size_t a, size_t b, size_t width) const {
        return std::lexicographical_compare(&cells[a], &cells[a] + width, &cells[b], &cells[b] + width);
    }
    bool sorted(size_t width, bool strictly) const {
        for (size_t i = width; i < cells.size(); i += width)
            if (strictly ? !less(i - width, i, width) : less(i, i - width, width)) return false;
        return true;
    }
    bool distinct(size_t width) const {
        std::vector<size_t> rows;
        for (size_t i = 0; i < cells.size(); i += width) rows.push_back(i);
        std::sort(rows.begin(), rows.end(), [&](size_t a, size_t b) { return less(a, b, width); });
        for (size_t i = 1; i < rows.size(); i++)
            if (!less(rows[i - 1], rows[i], width)) return false;
        return true;
    }
    bool within(Int size) const {
        for (Int cell : cells)
            if (cell < 1 || cell > size) return false;
        return true;
    }
    bool permutation() const { return within(cells.size()) && distinct(1); }
    // How many different values there are, or -1 if one occurs too seldom or too often.
    Int kinds(Int least, Int most) {
        std::sort(cells.begin(), cells.end());
        Int found = 0;
        for (size_t start = 0, end = 0; start < cells.size(); start = end, found++) {
            while (end < cells.size() && cells[end] == cells[start]) end++;
            if (Int(end - start) < least || Int(end - start) > most) return -1;
        }
        return found;
    }
    bool each_occurs(Int times) { return rank_words().kinds(times, times) >= 0; }
    bool degrees(Int size, Int least, Int most) {
        Int used = kinds(least, most);
        return within(size) && used >= 0 && (used >= size || (least <= 0 && 0 <= most));
    }

    void separate(size_t size) {
        part.resize(size);
        for (size_t i = 0; i < size; i++) part[i] = i;
    }
    size_t root(size_t v) {
        while (part[v] != v) v = part[v] = part[part[v]];
        return v;
    }
    bool join(size_t u, size_t v) {
        u = root(u), v = root(v), part[u] = v;
        return u != v;
    }
    bool parent_forest(Int size) { return size == Int(cells.size()) && parents(size, true); }
    bool parents(Int size, bool any_roots = false) {
        Int skipped = size - Int(cells.size()), roots = skipped;
        if (skipped != 0 && skipped != 1) return false;
        separate(size_t(size));
        for (size_t i = 0; i < cells.size(); i++) {
            if (cells[i] == 0 || cells[i] == -1) roots++;
            else if (cells[i] < 1 || cells[i] > size || !join(i + size_t(skipped), size_t(cells[i] - 1))) return false;
        }
        return roots == 1 || any_roots;
    }

    // Numbers the vertices that have edges from 0, so that memory does not depend on a claimed size.
    size_t renumber() {
        std::vector<Int> labels = cells;
        std::sort(labels.begin(), labels.end());
        for (Int &cell : cells) cell = std::lower_bound(labels.begin(), labels.end(), cell) - labels.begin();
        return labels.size();
    }
    Int edges() const { return cells.size() / 2; }
    Int joins() {
        Int count = 0;
        separate(renumber());
        for (size_t i = 0; i < cells.size(); i += 2) count += join(size_t(cells[i]), size_t(cells[i + 1]));
        return count;
    }
    bool forest(Int size) { return within(size) && joins() == edges(); }
    bool tree(Int size) { return edges() + 1 == size && forest(size); }
    bool connected(Int size) { return within(size) && joins() + 1 >= size; }
    bool simple_graph(Int size) {
        for (size_t i = 0; i < cells.size(); i += 2) {
            if (cells[i] == cells[i + 1]) return false;
            if (cells[i] > cells[i + 1]) std::swap(cells[i], cells[i + 1]);
        }
        return within(size) && distinct(2);
    }
    // Each vertex is there twice, once for each side that it might be on.
    bool bipartite(Int size) {
        if (!within(size)) return false;
        size_t vertices = renumber();
        separate(2 * vertices);
        for (size_t i = 0; i < cells.size(); i += 2) {
            size_t u = size_t(cells[i]), v = size_t(cells[i + 1]);
            if (root(u) == root(v)) return false;
            join(u, v + vertices), join(v, u + vertices);
        }
        return true;
    }
    bool acyclic(Int size) {
        if (!within(size)) return false;
        size_t vertices = renumber(), none = cells.size();
        std::vector<size_t> waiting(vertices), first(vertices, none), next(cells.size()), ready;
        for (size_t i = 0; i < cells.size(); i += 2) {
            waiting[size_t(cells[i + 1])]++;
            next[i] = first[size_t(cells[i])], first[size_t(cells[i])] = i;
        }
        for (size_t v = 0; v < vertices; v++)
            if (!waiting[v]) ready.push_back(v);
        for (size_t done = 0; done < ready.size(); done++)
            for (size_t i = first[ready[done]]; i != none; i = next[i])
                if (!--waiting[size_t(cells[i + 1])]) ready.push_back(size_t(cells[i + 1]));
        return ready.size() == vertices;
    }
};
