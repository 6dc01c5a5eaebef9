// Compares an output with the answer, by the first rule below or by the one that `rule=N` names.
// Speaks the Kattis protocol when its third argument is a folder, and otherwise that of testlib,
// or of CMS if CMS is set.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/stat.h>
#include <unordered_map>

namespace {

enum class Spacing { Tokens, Lines, Exact };
// The standard checker whose verdicts are to be given.
enum class StandIn { None, Kattis, Wcmp, Lcmp, Ncmp, Hcmp, Yesno, Nyesno, Rcmp };

struct Rule {
  Spacing spacing;
  bool ignore_case, any_order;
  StandIn stand_in;
  // A negative tolerance is one that is not allowed.
  double absolute, relative;
};

// SETTINGS

Rule rule = RULES[0];
std::string feedback;

[[noreturn]] void conclude(bool accepted, const std::string &message) {
  if (CMS) {
    std::puts(accepted ? "1.0" : "0.0");
    std::fputs(accepted ? "translate:success\n" : "translate:wrong\n", stderr);
    std::exit(0);
  }
  if (feedback.empty()) {
    std::fprintf(stderr, "%s %s\n", accepted ? "ok" : "wrong answer", message.c_str());
    std::exit(accepted ? 0 : 1);
  }
  if (std::FILE *file = std::fopen((feedback + "/judgemessage.txt").c_str(), "w")) {
    std::fprintf(file, "%s\n", message.c_str());
    std::fclose(file);
  }
  std::exit(accepted ? 42 : 43);
}

bool is_testlib() { return rule.stand_in != StandIn::None && rule.stand_in != StandIn::Kattis; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_space(int c) {
  if (c > ' ') return false;
  if (c == '\v' || c == '\f') return !is_testlib() || rule.stand_in == StandIn::Lcmp;
  return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

struct Stream {
  std::FILE *file;
  unsigned char block[1 << 16];
  size_t at = 0, size = 0;
  long line = 1;
  // The white space before the token; the token is empty at the end of the file.
  std::string gap, token;

  explicit Stream(std::FILE *opened) : file(opened) {
    if (!file) {
      std::fputs("FAIL cannot open the output or the answer\n", stderr);
      std::exit(3);
    }
  }

  bool has_more() {
    if (at == size) at = 0, size = std::fread(block, 1, sizeof block, file);
    return at < size;
  }

  void skip_byte_order_mark() {
    if (has_more() && size >= 3 && block[0] == 0xef && block[1] == 0xbb && block[2] == 0xbf) at = 3;
  }

  void advance() {
    gap.clear();
    token.clear();
    for (; has_more() && is_space(block[at]); at++) {
      if (block[at] == '\n') line++;
      if (rule.spacing == Spacing::Exact) gap += char(block[at]);
    }
    while (has_more() && !is_space(block[at])) {
      size_t start = at;
      while (at < size && !is_space(block[at])) at++;
      token.append(reinterpret_cast<char *>(block) + start, at - start);
    }
  }

  // Takes the token, and with it the rest of its line if lines count.
  std::string item() {
    std::string text = token;
    long first = line;
    for (advance(); rule.spacing == Spacing::Lines && !token.empty() && line == first; advance()) text += " " + token;
    return text;
  }
};

std::string shown(const std::string &token) {
  if (token.empty()) return "the end of the file";
  std::string text = token.substr(0, 40);
  for (char &c : text) c = c >= ' ' && c < 127 ? c : '?';
  return "'" + text + (token.size() > 40 ? "...'" : "'");
}

// Takes decimal numbers, where strtod would also take "nan". Only Kattis takes "0x10" too.
bool parse(const std::string &token, double &value) {
  const char *start = token.c_str(), *first = start + (*start == '+' || *start == '-');
  char *end;
  value = std::strtod(start, &end);
  if (!(is_digit(*first) || *first == '.') || end != start + token.size() || token.size() >= 1 << 16) return false;
  if (token.find_first_of("xX") != std::string::npos && rule.stand_in != StandIn::Kattis) return false;
  return std::isfinite(value) || rule.stand_in == StandIn::Rcmp;
}

std::string folded(std::string text) {
  if (rule.ignore_case)
    for (char &c : text) c = c >= 'A' && c <= 'Z' ? char(c + 32) : c;
  return text;
}

// testlib's rule, with its order of operations, which decides the edge.
bool is_near_for_testlib(double expected, double found) {
  bool is_huge = std::fabs(expected) > 1e300;
  if (is_huge || std::fabs(found) > 1e300) return is_huge && std::fabs(found) > 1e300 && (expected > 0) == (found > 0);
  double below = expected * (1 - rule.absolute), above = expected * (1 + rule.absolute);
  return std::fabs(found - expected) <= rule.absolute || (std::min(below, above) <= found && found <= std::max(below, above));
}

bool matches(const std::string &answer, const std::string &output) {
  if (answer == output || (rule.ignore_case && folded(answer) == folded(output))) return true;
  double expected, found;
  if ((rule.absolute < 0 && rule.relative < 0) || !parse(answer, expected) || !parse(output, found)) return false;
  if (rule.stand_in == StandIn::Rcmp) return is_near_for_testlib(expected, found);
  double error = std::fabs(found - expected);
  return error <= rule.absolute || (rule.relative >= 0 && error <= rule.relative * std::fabs(expected));
}

void compare_in_order(Stream &answer, Stream &output) {
  do {
    answer.advance();
    output.advance();
    bool same = matches(answer.token, output.token);
    bool placed = rule.spacing != Spacing::Lines || answer.token.empty() || answer.line == output.line;
    if (same && placed && answer.gap == output.gap) continue;
    std::string where = "line " + std::to_string(output.line) + ": ";
    if (same) conclude(false, where + "the white space before " + shown(output.token) + " differs");
    conclude(false, where + "expected " + shown(answer.token) + ", found " + shown(output.token));
  } while (!answer.token.empty());
}

void compare_in_any_order(Stream &answer, Stream &output) {
  std::unordered_map<std::string, long> awaited;
  for (answer.advance(); !answer.token.empty();) awaited[folded(answer.item())]++;
  for (output.advance(); !output.token.empty();) {
    std::string item = output.item();
    if (awaited[folded(item)]-- == 0) conclude(false, shown(item) + " comes more often than in the answer");
  }
  for (const auto &item : awaited)
    if (item.second > 0) conclude(false, "the output lacks " + shown(item.first));
}

}  // namespace

int main(int argc, char **argv) {
  if (argc < 4) {
    std::fputs("FAIL three arguments are needed\n", stderr);
    return 3;
  }
  for (int at = 4; at < argc; at++) {
    unsigned number;
    if (std::sscanf(argv[at], "rule=%u", &number) == 1 && number < sizeof RULES / sizeof *RULES) rule = RULES[number];
  }
  struct stat third;
  if (stat(argv[3], &third) == 0 && S_ISDIR(third.st_mode)) feedback = argv[3];
  static Stream answer(std::fopen(argv[CMS || !feedback.empty() ? 2 : 3], "rb"));
  static Stream output(feedback.empty() ? std::fopen(argv[CMS ? 3 : 2], "rb") : stdin);
  if (is_testlib()) output.skip_byte_order_mark();
  (rule.any_order ? compare_in_any_order : compare_in_order)(answer, output);
  conclude(true, "the output is right");
}
