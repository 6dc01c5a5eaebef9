// Compares an output with the answer, as the settings above say. Speaks the Kattis protocol when
// its third argument is a folder, and otherwise that of testlib, or of CMS if CMS is set.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/stat.h>

namespace {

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

bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

struct Stream {
  std::FILE *file;
  long line = 1;
  int next;
  // The white space before the token; the token is empty at the end of the file.
  std::string gap, token;

  explicit Stream(std::FILE *opened) : file(opened) {
    if (!file) {
      std::fputs("FAIL cannot open the output or the answer\n", stderr);
      std::exit(3);
    }
    next = std::getc(file);
  }

  void advance() {
    gap.clear();
    token.clear();
    for (; is_space(next); next = std::getc(file)) {
      line += next == '\n';
      if (EXACT_SPACE) gap += char(next);
    }
    for (; next != EOF && !is_space(next); next = std::getc(file)) token += char(next);
  }

  std::string shown() const {
    if (token.empty()) return "the end of the file";
    std::string text = token.substr(0, 40);
    for (char &c : text) c = c > ' ' && c < 127 ? c : '?';
    return "'" + text + (token.size() > 40 ? "...'" : "'");
  }
};

// Takes finite decimal numbers only, where strtod would also take "0x10" and "nan".
bool parse(const std::string &token, double &value) {
  const char *at = token.c_str();
  int digits = 0;
  at += *at == '+' || *at == '-';
  for (; is_digit(*at); at++) digits = 1;
  if (*at == '.')
    for (at++; is_digit(*at); at++) digits = 1;
  if (*at == 'e' || *at == 'E') {
    at += at[1] == '+' || at[1] == '-' ? 2 : 1;
    if (!is_digit(*at)) return false;
    while (is_digit(*at)) at++;
  }
  if (!digits || at != token.c_str() + token.size()) return false;
  value = std::strtod(token.c_str(), nullptr);
  return std::isfinite(value);
}

std::string folded(std::string text) {
  for (char &c : text) c = c >= 'A' && c <= 'Z' ? char(c + 32) : c;
  return text;
}

// A negative tolerance is one that is not allowed.
bool matches(const std::string &answer, const std::string &output) {
  if (answer == output) return true;
  double expected, found;
  if ((ABSOLUTE >= 0 || RELATIVE >= 0) && parse(answer, expected)) {
    if (!parse(output, found)) return false;
    double error = std::fabs(found - expected);
    return error <= ABSOLUTE || (RELATIVE >= 0 && error <= RELATIVE * std::fabs(expected));
  }
  return IGNORE_CASE && folded(answer) == folded(output);
}

}  // namespace

int main(int argc, char **argv) {
  if (argc < 4) {
    std::fputs("FAIL three arguments are needed\n", stderr);
    return 3;
  }
  struct stat third;
  if (stat(argv[3], &third) == 0 && S_ISDIR(third.st_mode)) feedback = argv[3];
  Stream answer(std::fopen(argv[CMS || !feedback.empty() ? 2 : 3], "rb"));
  Stream output(feedback.empty() ? std::fopen(argv[CMS ? 3 : 2], "rb") : stdin);
  do {
    answer.advance();
    output.advance();
    bool same = matches(answer.token, output.token);
    bool placed = !SAME_LINES || answer.token.empty() || answer.line == output.line;
    if (same && placed && answer.gap == output.gap) continue;
    std::string where = "line " + std::to_string(output.line) + ": ";
    if (same) conclude(false, where + "the white space before " + output.shown() + " differs");
    conclude(false, where + "expected " + answer.shown() + ", found " + output.shown());
  } while (!answer.token.empty());
  conclude(true, "the output is right");
}
