#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>
#include <vector>

#ifndef VALID
#define VALID 42
#endif
#ifndef INVALID
#define INVALID 43
#endif

namespace declared {

__extension__ typedef __int128 Int;
__extension__ typedef unsigned __int128 Wide;
const Int MOST = Int(~Wide(0) >> 1), LEAST = -MOST - 1;

constexpr Int wide(unsigned long long high, unsigned long long low) { return Int(Wide(high) << 64 | low); }

// Reading.

inline std::string input;
inline size_t at, line_start, line = 1, last_line = 1;

[[noreturn]] inline void reject(size_t where, const char *what, const char *detail) {
    std::fprintf(stderr, "line %lu: %s %s\n", (unsigned long)where, what, detail);
    std::exit(INVALID);
}
[[noreturn]] inline void expected(const char *what) { reject(line, "expected", what); }

inline void read_input() {
    static char chunk[1 << 16];
    while (size_t size = std::fread(chunk, 1, sizeof chunk, stdin)) input.append(chunk, size);
}
inline int peek() { return (unsigned char)input[at]; }
inline bool at_end() { return at == input.size(); }
inline bool is_digit() { return peek() >= '0' && peek() <= '9'; }

inline void end_line() {
    if (peek() != '\n') expected("a line break");
    line_start = ++at, line++;
}
inline void start_value(const char *name) {
    if (at != line_start && input[at++] != ' ') expected(name);
    last_line = line;
}
inline bool eat_token(const std::string &token) {
    if (input.compare(at, token.size(), token) || (unsigned char)input[at + token.size()] > ' ') return false;
    return at += token.size(), true;
}
inline void read_literal(const char *text) {
    start_value(text);
    if (!eat_token(text)) expected(text);
}
inline bool eat_line(const std::string &text) {
    if (at_end()) expected("the closing line");
    if (input.compare(at, text.size(), text) || input[at + text.size()] != '\n') return false;
    return at += text.size(), end_line(), true;
}
// A number with `fewest` to `most` digits after the point, times ten to the `most`.
inline Int read_number(const char *name, int fewest = 0, int most = 0) {
    start_value(name);
    bool negative = peek() == '-';
    size_t start = at += negative;
    Int value = 0;
    for (; is_digit() && at - start + most < 37; at++) value = value * 10 + (peek() - '0');
    if (at == start || (at > start + 1 && input[start] == '0')) expected(name);
    int places = 0;
    if (peek() == '.') {
        for (at++; is_digit() && places < most; at++, places++) value = value * 10 + (peek() - '0');
        if (places == 0) expected(name);
    }
    if (peek() > ' ' || places < fewest || (negative && value == 0)) expected(name);
    for (; places < most; places++) value *= 10;
    return negative ? -value : value;
}
inline Int read_char(const char *name, bool glued) {
    if (!glued) start_value(name);
    if (peek() <= ' ' || peek() > '~') expected(name);
    return input[at++];
}
inline Int read_text(const char *name, std::string &text, char lowest) {
    start_value(name);
    size_t start = at;
    while (peek() >= lowest && peek() <= '~') at++;
    if (at == start && lowest != ' ') expected(name);
    return text.assign(input, start, at - start).size();
}
inline void count_idle_row(bool open_ended) {
    static long rows;
    if (++rows > 10000000 || open_ended) expected("a repeat that reads something");
}

// Conditions. One that speaks of an element that does not exist holds.

inline bool absent;
inline const char *rule = "the layout";

inline Int trouble() {
    if (!absent) reject(last_line, "cannot work out", rule);
    return 0;
}
inline void require(bool holds) {
    if (!holds && !absent) reject(last_line, "the input breaks", rule);
    absent = false;
}
inline Int present(Int value) {
    if (absent) reject(last_line, "an element is missing in", rule);
    return value;
}
inline Int missing() { return absent = true, 0; }
inline Int extreme(Int value) { return value == MOST || value == LEAST ? missing() : value; }
inline Int letter(const std::string &text, Int index) {
    return index < 1 || index > Int(text.size()) ? missing() : text[size_t(index - 1)];
}
template <class T, size_t N> bool among(const T &value, const T (&set)[N]) {
    return std::binary_search(set, set + N, value);
}
// A row of the table holds the next state for each printable character, and then whether it accepts.
inline bool matches(const std::string &text, const unsigned short (*table)[96]) {
    int state = 1;
    for (char c : text) state = table[state][c - ' '];
    return table[state][95];
}
inline bool balanced(const std::string &text) {
    std::string awaited;
    for (char c : text) {
        if (c == '(' || c == '[' || c == '{') awaited += c == '(' ? ')' : c == '[' ? ']' : '}';
        else if (awaited.empty() || awaited.back() != c) return false;
        else awaited.pop_back();
    }
    return awaited.empty();
}
inline Int square_root(Int n) {
    if (n < 0) return trouble();
    Wide root = 0;
    for (Wide bit = Wide(1) << 63; bit; bit /= 2)
        if ((root + bit) * (root + bit) <= Wide(n)) root += bit;
    return root;
}
inline Int one_bits(Int n) {
    return n < 0 ? trouble() : __builtin_popcountll((unsigned long long)n) + __builtin_popcountll((unsigned long long)(n >> 64));
}
inline bool is_prime(Int n) {
    if (n < 2) return false;
    if (n >> 64) return trouble();
    for (int base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (n % base == 0) return n == base;
        Wide odd = n - 1, x = 1, square = base;
        int twos = 0;
        for (; odd % 2 == 0; odd /= 2) twos++;
        for (; odd; odd /= 2, square = square * square % n)
            if (odd % 2) x = x * square % n;
        bool passes = x == 1;
        for (; twos && !passes; twos--, x = x * x % n) passes = Int(x) == n - 1;
        if (!passes) return false;
    }
    return true;
}

// The values of a variable that a constraint subscripts.
struct Column {
    std::vector<Int> cells, firsts;
    std::vector<size_t> starts;
    Int first_row = 0, low = MOST, high = LEAST;

    void clear(Int first) { *this = Column(), first_row = first; }
    void start_row(Int first) { starts.push_back(cells.size()), firsts.push_back(first); }
    void store(Int value) {
        low = std::min(low, firsts.back());
        high = std::max(high, firsts.back() + Int(cells.size() - starts.back()));
        cells.push_back(value);
    }
    Int last_row() const { return first_row + Int(starts.size()) - 1; }
    Int get(Int index) const { return get(first_row, index); }
    Int get(Int row_index, Int index) const {
        if (row_index < first_row || row_index > last_row()) return missing();
        size_t row = size_t(row_index - first_row);
        size_t size = (row + 1 < starts.size() ? starts[row + 1] : cells.size()) - starts[row];
        if (index < firsts[row] || index >= firsts[row] + Int(size)) return missing();
        return cells[starts[row] + size_t(index - firsts[row])];
    }
};
