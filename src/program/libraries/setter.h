// setter.h: checkers, interactors and managers in C++11 or later.
//
//     #include "setter.h"
//     using namespace setter;
//
//     Verdict judge(Reader &input, Reader &jury, Reader &output) {
//         long long n = input.integer("n");
//         long long divisor = output.integer("divisor", 2, n);
//         output.require(n % divisor == 0, divisor, " does not divide ", n);
//         return Verdict::minimum("divisor", jury.integer("divisor"), divisor);
//     }
//
//     int main(int argc, char **argv) { check(argc, argv, judge); }
//
// A read gives a good value or ends the program. A fault in the contestant's output is a wrong
// answer, and one in the jury's files is a judge error.
//
// It includes few standard headers, so that it builds quickly: include <string> yourself to read
// words. A problem's constants are macros, so no name here is one that a constant is likely to have.
#ifndef SETTER_LIBRARY_H
#define SETTER_LIBRARY_H

#include <errno.h>
#include <float.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <initializer_list>
#include <iosfwd>
#include <type_traits>
#include <vector>

// Compiles a function once, and not again in each of its callers.
#ifdef __GNUC__
#define SETTER_ONCE __attribute__((noinline))
#else
#define SETTER_ONCE
#endif

namespace setter {
namespace detail {

enum Status { accepted = 42, rejected = 43, jury_fault = 2 };
// No number is read further than this many bytes.
const size_t longest_number = 4096, shown_bytes = 40, no_limit = size_t(-1) / 8;

// Keeps a type out of template argument deduction.
template <class Type> struct Same { typedef Type type; };

template <class Int> constexpr Int highest() {
    return Int(~0ULL >> (64 - 8 * sizeof(Int) + (std::is_signed<Int>::value ? 1 : 0)));
}
template <class Int> constexpr Int lowest() { return Int(~highest<Int>()); }

[[noreturn]] inline void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(jury_fault);
}

// Growing bytes that end in a zero. Using std::string here would double the time of a build.
// The bytes are never freed, as all but two buffers belong to the program's last message.
struct Text {
    char *bytes = nullptr;
    size_t size = 0, room = 0;

    const char *c_str() const { return size ? bytes : ""; }
    SETTER_ONCE void add(const char *more, size_t count) {
        if (size + count >= room && !(bytes = (char *)realloc(bytes, room = 2 * (size + count) + 64)))
            fail("out of memory");
        memcpy(bytes + size, more, count);
        bytes[size += count] = 0;
    }
};

SETTER_ONCE inline void put(Text &text, const char *part) { text.add(part, strlen(part)); }
inline void put(Text &text, const Text &part) { text.add(part.c_str(), part.size); }
inline void put(Text &text, char part) { text.add(&part, 1); }
// A std::string, or a std::string_view.
template <class String> auto put(Text &text, const String &part) -> decltype(void(part.length())) {
    text.add(part.data(), part.length());
}
template <class Real>
SETTER_ONCE typename std::enable_if<std::is_floating_point<Real>::value>::type put(Text &text, Real part) {
    char digits[40];
    snprintf(digits, sizeof digits, "%.15g", double(part));
    if (strtod(digits, nullptr) != double(part)) snprintf(digits, sizeof digits, "%.17g", double(part));
    put(text, digits);
}
template <class Int>
SETTER_ONCE typename std::enable_if<std::is_integral<Int>::value>::type put(Text &text, Int part) {
    char digits[24];
    if (std::is_signed<Int>::value) snprintf(digits, sizeof digits, "%lld", (long long)part);
    else snprintf(digits, sizeof digits, "%llu", (unsigned long long)part);
    put(text, digits);
}
template <class Item> void put(Text &text, const std::vector<Item> &items) {
    for (size_t at = 0; at < items.size(); at++) {
        if (at > 0) put(text, ' ');
        put(text, items[at]);
    }
}

template <class... Parts> Text join(const Parts &...parts) {
    Text text;
    int in_order[] = {0, (put(text, parts), 0)...};
    (void)in_order;
    return text;
}

// The start of `text` in quotes, as printable ASCII.
SETTER_ONCE inline Text quote(const Text &text) {
    Text shown = join('"');
    for (size_t at = 0; at < text.size && at < shown_bytes; at++) {
        unsigned char byte = (unsigned char)text.bytes[at];
        char spelled[8];
        bool is_plain = byte >= ' ' && byte <= '~';
        snprintf(spelled, sizeof spelled, !is_plain ? "\\x%02x" : strchr("\"'\\", byte) ? "\\%c" : "%c", byte);
        put(shown, spelled);
    }
    put(shown, text.size > shown_bytes ? "...\"" : "\"");
    if (strncmp(text.c_str(), "\xef\xbb\xbf", 3) == 0) put(shown, " (a byte order mark)");
    return shown;
}

// The number of characters, or `no_limit` if the text is not UTF-8.
inline size_t characters(const Text &text) {
    size_t count = 0;
    for (const unsigned char *at = (const unsigned char *)text.c_str(), *end = at + text.size; at < end; count++) {
        unsigned long code = *at++;
        if (code < 0x80) continue;
        if (code < 0xc2 || code > 0xf4) return no_limit;
        int more = code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
        unsigned long least = more == 1 ? 0x80 : more == 2 ? 0x800 : 0x10000;
        for (code &= 0x3fu >> more; more > 0; more--, at++) {
            if ((*at & 0xc0) != 0x80) return no_limit;
            code = code << 6 | (*at & 0x3fu);
        }
        if (code < least || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return no_limit;
    }
    return count;
}

inline bool is_space(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
inline int lower(int byte) { return byte >= 'A' && byte <= 'Z' ? byte + 32 : byte; }

// Null in a manager, which speaks the protocol of CMS and not that of Kattis.
inline char **&arguments() {
    static char **given;
    return given;
}

inline const char *feedback_file(const char *name) { return join(arguments()[3], '/', name).c_str(); }

SETTER_ONCE inline void write_feedback(const char *name, const Text &text) {
    const char *path = feedback_file(name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(text.c_str(), 1, text.size, file) < text.size || fclose(file) != 0)
        fail(join("cannot write ", path).c_str());
}

struct Runner;

}  // namespace detail

// What the jury decides. A message is any number of texts, numbers and vectors.
class Verdict {
public:
    static Verdict accept() { return Verdict(detail::accepted, detail::Text()); }
    template <class... Parts> static Verdict reject(const Parts &...message) {
        return Verdict(detail::rejected, detail::join(message...));
    }
    // The jury is at fault, not the contestant.
    template <class... Parts> static Verdict judge_error(const Parts &...message) {
        return Verdict(detail::jury_fault, detail::join(message...));
    }
    // The answer earns a `fraction`, from 0 to 1, of the test's points.
    template <class... Parts> static Verdict partial(double fraction, const Parts &...message) {
        if (!(fraction >= 0 && fraction <= 1)) return judge_error("the partial score ", fraction, " is not in 0 to 1");
        Verdict verdict(detail::accepted, detail::join(message...));
        // Judges refuse a score file where a test is all or nothing, so full marks write none.
        if (fraction < 1) verdict.score_ = detail::join(fraction == 0 ? 0 : fraction, '\n');
        return verdict;
    }
    // For a cost: accepts the jury's, rejects a higher one, and makes a lower one a judge error.
    template <class Left, class Right>
    static Verdict minimum(const char *name, const Left &jury, const Right &contestant) {
        return ranked(name, jury, contestant, jury < contestant, contestant < jury);
    }
    // The same for a gain.
    template <class Left, class Right>
    static Verdict maximum(const char *name, const Left &jury, const Right &contestant) {
        return ranked(name, jury, contestant, contestant < jury, jury < contestant);
    }
    // This pass is right, and the solution runs again on `input`. It never sees `notes`, which the
    // next pass gets from `previous_pass`.
    template <class Input, class Notes> static Verdict next_pass(const Input &input, const Notes &notes) {
        Verdict verdict = accept();
        verdict.continues_ = true;
        verdict.notes_ = detail::join(notes);
        detail::Text &text = verdict.next_input_ = detail::join(input);
        if (text.size && text.bytes[text.size - 1] != '\n') detail::put(text, '\n');
        return verdict;
    }
    // Adds a message for the jury, such as the number of queries used.
    template <class... Parts> Verdict &noting(const Parts &...message) {
        message_ = detail::join(message_, message_.size ? "; " : "", message...);
        return *this;
    }

private:
    friend class Reader;
    friend struct detail::Runner;
    detail::Status status_;
    detail::Text message_, score_, next_input_, notes_;
    bool continues_ = false;

    Verdict(detail::Status status, const detail::Text &message) : status_(status), message_(message) {}

    template <class Left, class Right>
    static Verdict ranked(const char *name, const Left &jury, const Right &contestant, bool worse, bool better) {
        if (jury == contestant) return accept();
        const char *how = worse ? " is worse than" : better ? " is better than" : " cannot be compared with";
        return Verdict(worse ? detail::rejected : detail::jury_fault,
                       detail::join(name, " = ", contestant, how, " the jury's ", jury));
    }

    [[noreturn]] SETTER_ONCE void announce() const {
        fflush(nullptr);
        if (!detail::arguments()) announce_to_cms();
        if (score_.size) detail::write_feedback("score_multiplier.txt", score_);
        if (continues_) detail::write_feedback("previous_pass.txt", notes_);
        if (continues_) detail::write_feedback("nextpass.in", next_input_);
        if (message_.size) detail::write_feedback("judgemessage.txt", detail::join(message_, '\n'));
        if (status_ == detail::jury_fault) detail::fail(message_.c_str());
        exit(status_);
    }

    [[noreturn]] void announce_to_cms() const {
        if (status_ == detail::jury_fault) detail::fail(message_.c_str());
        if (continues_) detail::fail("a manager cannot ask for another pass");
        const char *share = status_ == detail::rejected ? "0\n" : score_.size ? score_.bytes : "1\n";
        const char *word = strcmp(share, "0\n") == 0 ? "wrong" : score_.size ? "partial" : "success";
        // CMS shows the first line to the contestant, so the jury's message is the second.
        fprintf(stderr, "translate:%s\n%s\n", word, message_.c_str());
        fputs(share, stdout);
        exit(0);
    }
};

// Tokens separated by any white space. It knows whose text it reads, so one function can read both
// the jury's answer and the contestant's. Bounds include both ends, and may be left out.
class Reader {
public:
    // It may have a plus sign and leading zeros. Name another type as in `integer<unsigned long long>`.
    template <class Int = long long>
    Int integer(const char *name, typename detail::Same<Int>::type low = detail::lowest<Int>(),
                typename detail::Same<Int>::type high = detail::highest<Int>()) {
        unsigned long long size, most = (unsigned long long)detail::highest<Int>();
        bool fits = read_integer(name, size);
        bool is_negative = token_.bytes[0] == '-' && size > 0;
        fits = fits && (is_negative ? std::is_signed<Int>::value && size - 1 <= most : size <= most);
        Int value = Int(is_negative ? 0 - size : size);
        if (!fits || value < low || value > high) reject_value(name, detail::join(low, " <= ", name, " <= ", high));
        return value;
    }

    template <class Int = long long>
    std::vector<Int> integers(const char *name, long long count,
                              typename detail::Same<Int>::type low = detail::lowest<Int>(),
                              typename detail::Same<Int>::type high = detail::highest<Int>()) {
        // The count may be the contestant's claim, so nothing is reserved for it.
        std::vector<Int> values;
        for (long long at = 0; at < count; at++) values.push_back(integer<Int>(name, low, high));
        return values;
    }

    // A finite number such as 3, +.5 or 1e-9; never nan or inf.
    double decimal(const char *name, double low = -DBL_MAX, double high = DBL_MAX) {
        read_token(name, detail::longest_number);
        char *end;
        double value = strtod(token_.c_str(), &end);
        if (*end || strspn(token_.c_str(), "0123456789+-.eE") < token_.size ||
            token_.size > detail::longest_number || !(value >= -DBL_MAX && value <= DBL_MAX))
            reject_token(name, "is not a finite number");
        if (value < low || value > high) {
            detail::Text rule = low == -DBL_MAX ? detail::join(name) : detail::join(low, " <= ", name);
            reject_value(name, high == DBL_MAX ? rule : detail::join(rule, " <= ", high));
        }
        return value;
    }

    // A token, with bounds on its length in characters.
    template <class String = std::string>
    String word(const char *name, size_t shortest = 0, size_t longest = detail::no_limit) {
        read_string(name, shortest, longest, false);
        return String(token_.bytes, token_.size);  // needs #include <string>
    }

    // From the next token to the end of its line, less any white space at the end.
    template <class String = std::string>
    String text(const char *name, size_t shortest = 0, size_t longest = detail::no_limit) {
        read_string(name, shortest, longest, true);
        return String(token_.bytes, token_.size);  // needs #include <string>
    }

    // The one of `options` that the next token spells, in any ASCII letter case.
    template <class String = std::string> String one_of(const char *name, std::initializer_list<const char *> options) {
        for (const char *option : options)
            if (keyword(option)) return String(option);  // needs #include <string>
        detail::Text listed;
        for (const char *option : options) listed = detail::join(listed, listed.size ? ", " : "", option);
        read_token(name, detail::shown_bytes);
        reject_token(name, detail::join("is not one of ", listed).c_str());
    }

    // Takes the next token only if it spells `wanted`, in any ASCII letter case.
    bool keyword(const char *wanted) {
        if (at_end()) return false;
        size_t length = strlen(wanted);
        read_token(wanted, length);
        held_ = token_.size != length;
        for (size_t at = 0; !held_ && at < length; at++) held_ = detail::lower(token_.bytes[at]) != detail::lower(wanted[at]);
        return !held_;
    }

    // Whether only white space is left.
    SETTER_ONCE bool at_end() {
        if (held_) return false;
        for (; detail::is_space(peek()); next_ = unread)
            if (next_ == '\n') line_++;
        if (next_ != EOF) token_line_ = line_;
        return next_ == EOF;
    }

    // Blames this text's author: a wrong answer, or a judge error.
    template <class... Parts> [[noreturn]] void reject(const Parts &...message) const {
        blame(detail::join(message...));
    }

    template <class... Parts> void require(bool condition, const Parts &...message) const {
        if (!condition) reject(message...);
    }

    // Requires that no two values are equal. Messages count positions from 1.
    template <class Item> void distinct(const char *name, const std::vector<Item> &values) const {
        std::vector<const Item *> sorted;
        for (const Item &value : values) sorted.push_back(&value);
        if (sorted.size() > 1) qsort(sorted.data(), sorted.size(), sizeof(Item *), by_value_then_place<Item>);
        size_t first = 0, second = values.size();
        for (size_t at = 1; at < sorted.size(); at++)
            if (!(*sorted[at - 1] < *sorted[at]) && size_t(sorted[at] - values.data()) < second)
                first = size_t(sorted[at - 1] - values.data()), second = size_t(sorted[at] - values.data());
        if (second < values.size())
            reject(name, '[', first + 1, "] and ", name, '[', second + 1, "] are both ", values[first],
                   ", but must be distinct");
    }

    // Requires that the n values are 1 to n in some order.
    template <class Int> void permutation(const char *name, const std::vector<Int> &values) const {
        for (size_t at = 0; at < values.size(); at++) {
            if (values[at] >= 1 && (unsigned long long)values[at] <= values.size()) continue;
            detail::Text item = detail::join(name, '[', at + 1, ']');
            reject(item, " = ", values[at], " breaks 1 <= ", item, " <= ", values.size());
        }
        distinct(name, values);
    }

    // A copy would lose its place in the text.
    Reader(const Reader &) = delete;
    Reader(Reader &&) = default;

protected:
    friend struct detail::Runner;
    // The stream of lines that must be delivered before the next read, if there are any.
    FILE *unflushed_ = nullptr;

    // `jury_file` names the file in messages, and is null for the contestant's output.
    Reader(FILE *file, const char *jury_file) : file_(file), jury_file_(jury_file) {}

private:
    enum { unread = EOF - 1 };
    FILE *file_;
    const char *jury_file_;
    int next_ = unread;
    long long line_ = 1, token_line_ = 1;
    detail::Text token_;
    // Whether `token_` has been looked at but not taken.
    bool held_ = false;

    SETTER_ONCE int peek() {
        if (next_ != unread) return next_;
        if (unflushed_) fflush(unflushed_), unflushed_ = nullptr;
#if defined(_WIN32) || defined(__CYGWIN__)
        next_ = getc(file_);
#else
        next_ = getc_unlocked(file_);
#endif
        if (next_ == EOF && ferror(file_) && errno != ECONNRESET)
            detail::fail(detail::join("cannot read: ", strerror(errno)).c_str());
        return next_;
    }

    // Reads into `token_`, which is cut short only once it is longer than `limit`.
    SETTER_ONCE void read_token(const char *name, size_t limit, bool whole_line = false) {
        if (at_end()) token_line_ = line_, reject("expected ", name, ", found the end");
        if (!held_) token_.size = 0;
        held_ = false;
        for (; token_.size <= limit && peek() != EOF; next_ = unread) {
            if (whole_line ? next_ == '\n' || next_ == '\r' : detail::is_space(next_)) break;
            detail::put(token_, char(next_));
        }
    }

    // False if the token's size is beyond 64 bits.
    SETTER_ONCE bool read_integer(const char *name, unsigned long long &size) {
        read_token(name, detail::longest_number);
        const char *at = token_.c_str(), *end = at + token_.size;
        if (*at == '+' || *at == '-') at++;
        if (at == end || token_.size > detail::longest_number) reject_token(name, "is not an integer");
        bool fits = true;
        for (size = 0; at < end; at++) {
            unsigned digit = unsigned(*at - '0');
            if (digit > 9) reject_token(name, "is not an integer");
            if (size > (~0ULL - digit) / 10) fits = false;
            size = size * 10 + digit;
        }
        return fits;
    }

    void read_string(const char *name, size_t shortest, size_t longest, bool whole_line) {
        // The slack is for white space at the end of a line.
        size_t limit = (longest < detail::no_limit ? longest : detail::no_limit) * 4 + detail::longest_number;
        read_token(name, limit, whole_line);
        if (token_.size > limit) reject_token(name, detail::join("breaks len(", name, ") <= ", longest).c_str());
        while (detail::is_space(token_.bytes[token_.size - 1])) token_.size--;
        size_t length = detail::characters(token_);
        if (length == detail::no_limit) reject_token(name, "is not UTF-8");
        if (length < shortest || length > longest)
            reject("len(", name, ") = ", length, " breaks ", shortest, " <= len(", name, ") <= ", longest);
    }

    template <class Item> static int by_value_then_place(const void *left, const void *right) {
        const Item *one = *(const Item *const *)left, *other = *(const Item *const *)right;
        if (*one < *other) return -1;
        if (*other < *one) return 1;
        return one < other ? -1 : other < one ? 1 : 0;
    }

    void require_end() {
        if (at_end()) return;
        read_token("", detail::shown_bytes);
        reject("expected the end, found ", detail::quote(token_));
    }

    [[noreturn]] SETTER_ONCE void reject_token(const char *name, const char *fault) const {
        reject(name, " = ", detail::quote(token_), ' ', fault);
    }

    [[noreturn]] SETTER_ONCE void reject_value(const char *name, const detail::Text &rule) {
        if (token_.size > detail::shown_bytes) token_.size = detail::shown_bytes, detail::put(token_, "...");
        reject(name, " = ", token_, " breaks ", rule);
    }

    [[noreturn]] SETTER_ONCE void blame(const detail::Text &message) const {
        detail::Text placed = detail::join("line ", token_line_, " of ", jury_file_ ? jury_file_ : "the output", ": ", message);
        Verdict(jury_file_ ? detail::jury_fault : detail::rejected, placed).announce();
    }
};

// The running solution: a Reader of what it prints, which can also be sent lines.
class Contestant : public Reader {
public:
    // Sends one line, with a space between the parts. It is flushed before the next read.
    // A closed pipe is no fault in itself: a solution that left too early is rejected by that read.
    template <class... Parts> void send(const Parts &...parts) {
        const char *gap = "";
        unsent_.size = 0;
        int in_order[] = {0, (detail::put(unsent_, gap), gap = " ", detail::put(unsent_, parts), 0)...};
        (void)in_order, (void)gap;
        detail::put(unsent_, '\n');
        fwrite(unsent_.bytes, 1, unsent_.size, to_);
        unflushed_ = to_;
    }

private:
    friend struct detail::Runner;
    FILE *to_ = stdout;
    detail::Text unsent_;

    Contestant(FILE *from, const char *) : Reader(from, nullptr) {}
};

struct detail::Runner {
    SETTER_ONCE static FILE *open(const char *path, const char *mode = "rb") {
        FILE *file = fopen(path, mode);
        if (!file) Verdict::judge_error("cannot open ", path, ": ", strerror(errno)).announce();
        return file;
    }

    static Reader *notes() {
        FILE *file = arguments() ? fopen(feedback_file("previous_pass.txt"), "rb") : nullptr;
        return file ? new Reader(file, "the last pass's notes") : nullptr;
    }

    static void survive_closed_pipes() {
#ifdef SIGPIPE
        signal(SIGPIPE, SIG_IGN);
#endif
    }

    template <class Copy, class Judge> [[noreturn]] static void manage(int argc, char **argv, Judge judge) {
        if (argc < 3) fail("usage: PROGRAM FROM_COPY TO_COPY... < INPUT");
        survive_closed_pipes();
        std::vector<Copy> copies;
        for (int at = 1; at + 1 < argc; at += 2) {
            // In the order in which the copy opens them, or both would wait.
            FILE *to = open(argv[at + 1], "wb");
            copies.push_back(Copy(open(argv[at]), nullptr));
            copies.back().to_ = to;
        }
        Reader input(stdin, "the input");
        Verdict verdict = judge(input, copies);
        // A copy may read to the end of its input.
        for (Copy &copy : copies) fclose(copy.to_), copy.unflushed_ = nullptr;
        for (Copy &copy : copies)
            if (verdict.status_ == accepted) copy.require_end();
        verdict.announce();
    }

    template <class Output, class Judge> [[noreturn]] static void run(int argc, char **argv, Judge judge) {
        if (argc < 4) fail("usage: PROGRAM INPUT ANSWER FEEDBACK_DIRECTORY < OUTPUT");
        arguments() = argv;
        survive_closed_pipes();
        Reader input(open(argv[1]), "the input"), jury(open(argv[2]), "the jury's answer");
        Output output(stdin, nullptr);
        Verdict verdict = judge(input, jury, output);
        fflush(stdout);
        if (verdict.status_ == accepted) output.require_end();
        verdict.announce();
    }
};

// Runs a checker: `Verdict judge(Reader &input, Reader &jury, Reader &output)`.
// An output that goes on after all that `judge` has read is rejected.
template <class Judge> [[noreturn]] void check(int argc, char **argv, Judge judge) {
    detail::Runner::run<Reader>(argc, argv, judge);
}

// Runs an interactor: `Verdict judge(Reader &input, Reader &jury, Contestant &contestant)`.
// To accept, it then waits for the contestant to exit without saying more.
template <class Judge> [[noreturn]] void interact(int argc, char **argv, Judge judge) {
    detail::Runner::run<Contestant>(argc, argv, judge);
}

// Runs a manager: `Verdict judge(Reader &input, std::vector<Contestant> &copies)`.
// To accept, it then waits for every copy of the solution to exit without saying more.
template <class Judge> [[noreturn]] void manage(int argc, char **argv, Judge judge) {
    detail::Runner::manage<Contestant>(argc, argv, judge);
}

// The notes that the pass before this one gave to `Verdict::next_pass`; null in the first pass.
inline Reader *previous_pass() { return detail::Runner::notes(); }

}  // namespace setter

#undef SETTER_ONCE

#endif
