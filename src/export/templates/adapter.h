/* Lets the program below serve a judge with another protocol: hands it the arguments and streams
   that it expects, and translates its verdict when it exits. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __cplusplus
#include <cstdlib>
#include <iostream>
#endif
#ifdef _WIN32
#define SETTER_NULL "NUL"
#define SETTER_MKDIR(path) mkdir(path)
#else
#define SETTER_NULL "/dev/null"
#define SETTER_MKDIR(path) mkdir(path, 0700)
#endif

static const char *setter_arguments[] = {"jury", "", "", "", SETTER_ARGS NULL};
static const char *const setter_files[] = {"judgemessage.txt", "score_multiplier.txt", "score.txt", "stderr.txt",
                                           "teammessage.txt",  "judgeerror.txt",       "tout",      "stdout.txt",
                                           "input",            "answer",               "output"};
static char setter_folder[4096] = "./";
static const char *setter_tout = SETTER_NULL;
static int setter_status = -1, setter_as_kattis, setter_own_folder, setter_lacks_header, setter_out = 1, setter_err = 2;

static const char *setter_path(const char *name) {
  static char path[4200];
  snprintf(path, sizeof path, "%s%s", setter_folder, name);
  return path;
}

/* The start of a file in the feedback folder, as one line; false if there is nothing. */
static int setter_read(const char *name, char text[512]) {
  FILE *file = fopen(setter_path(name), "rb");
  size_t size = file ? fread(text, 1, 511, file) : 0;
  if (file) fclose(file);
  for (size_t at = 0; at < size; at++) text[at] = text[at] >= ' ' && text[at] < 127 ? text[at] : ' ';
  while (size && text[size - 1] == ' ') size--;
  text[size] = 0;
  return size > 0;
}

static void setter_say(int stream, const char *text) {
  if (write(stream, text, strlen(text)) < 0) _exit(3);
}

static void setter_redirect(int stream, const char *path, int flags) {
  int opened = open(path, flags, 0600);
  if (opened < 0 && stream == 2) opened = open(SETTER_NULL, O_WRONLY);
  if (opened < 0 || dup2(opened, stream) < 0) _exit(3);
  close(opened);
}

/* The share of the test's points that was earned; -1 for a rejection and -2 for a failure. */
static double setter_share(void) {
  char text[512];
  double points;
  if (setter_lacks_header) return -1;
  if (SETTER_SPEAKS_CMS) {
    if (setter_status != 0 || (setter_read("stderr.txt", text) && !strncmp(text, "Judge Failure;", 14))) return -2;
    if (!setter_read("stdout.txt", text) || sscanf(text, "%lf", &points) != 1 || points < 0) return -2;
    return points > 0 ? points : -1;
  }
  if (SETTER_SPEAKS_KATTIS) {
    if (setter_status != 42) return setter_status == 43 ? -1 : -2;
    if (setter_read("score_multiplier.txt", text)) return sscanf(text, "%lf", &points) == 1 ? points : -2;
    if (!setter_read("score.txt", text) || SETTER_WORTH <= 0) return 1;
    return sscanf(text, "%lf", &points) == 1 ? points / (SETTER_WORTH > 0 ? SETTER_WORTH : 1) : -2;
  }
  setter_read("stderr.txt", text);
  if (sscanf(text, "partially correct (%lf", &points) == 1) return points / 100;
  if (setter_status == 7 && sscanf(text + (strncmp(text, "points", 6) ? 0 : 6), "%lf", &points) == 1) {
    if (points == 0) return -1;
    return points <= SETTER_FRACTIONS_UP_TO ? points : points / (SETTER_WORTH > 0 ? SETTER_WORTH : points);
  }
  if (setter_status == 1 || setter_status == 2 || setter_status == 4 || setter_status == 8) return -1;
  return setter_status == 0 ? 1 : -2;
}

static void setter_conclude(void) {
  char message[512], line[640];
#ifdef __cplusplus
  std::cout.flush();
#endif
  fflush(NULL);
  if (SETTER_VALIDATES) _exit(setter_status == SETTER_VALID || setter_status == SETTER_ALSO_VALID ? 0 : 3);
  double share = setter_share();
  int failed = share != -1 && !(share >= 0);
  if (share > 1) share = 1;
  if (SETTER_WHOLE && share < 1) share = -1;
  if (!setter_read("judgemessage.txt", message)) setter_read("stderr.txt", message);
  close(2);
  for (size_t at = 0; setter_own_folder && at < sizeof setter_files / sizeof *setter_files; at++)
    remove(setter_path(setter_files[at]));
  if (setter_own_folder) rmdir(setter_folder);

  if (setter_as_kattis) _exit(failed ? 3 : share < 0 ? 43 : 42);
  if (failed) {
    snprintf(line, sizeof line, "FAIL '%s'\n", message);
    if (!SETTER_FAILS_SILENTLY) setter_say(setter_err, line);
    _exit(3);
  }
  if (SETTER_CMS) {
    snprintf(line, sizeof line, "%.12f\n", share < 0 ? 0 : share);
    setter_say(setter_out, line);
    if (SETTER_KEEPS_STDERR && !setter_lacks_header) _exit(0);
    setter_say(setter_err, share == 1 ? "translate:success\n" : share > 0 ? "translate:partial\n" : "translate:wrong\n");
    _exit(0);
  }
  if (SETTER_RELAYS && share >= 0) {
    FILE *noted = fopen(setter_tout, "w");
    if (!noted) _exit(3);
    if (share < 1) fprintf(noted, "setter-points %.12g\n", share * 100);
    fclose(noted);
    share = 1;
  }
  if (share < 0 || share == 1) snprintf(line, sizeof line, "%s '%s'\n", share < 0 ? "wrong answer" : "ok", message);
  else snprintf(line, sizeof line, "points %.12g '%s'\n", share * 100, message);
  setter_say(setter_err, line);
  _exit(share < 0 ? 1 : share == 1 ? 0 : 7);
}

/* Registered first, so that it runs after the program's own destructors have closed their files. */
__attribute__((constructor(101))) static void setter_register(void) { atexit(setter_conclude); }

static void setter_make_folder(void) {
  const char *const parents[] = {".", "/tmp", "/dev/shm"};
  for (int attempt = 0; attempt < 300 && !setter_own_folder; attempt++) {
    snprintf(setter_folder, sizeof setter_folder, "%s/feedback-%ld-%d/", parents[attempt / 100], (long)getpid(), attempt);
    setter_own_folder = SETTER_MKDIR(setter_folder) == 0;
  }
}

__attribute__((noreturn)) static void setter_exit(int status) {
  setter_status = status & 255;
  exit(status);
}

/* Copies all of a file but its first bytes, which go to `header`, and gives the copy's path. */
static const char *setter_without_header(const char *path, char *header, size_t size, const char *name) {
  static char block[1 << 16];
  char *copy = strdup(setter_path(name));
  FILE *from = fopen(path, "rb"), *to = fopen(copy, "wb");
  if (!from || !to) _exit(3);
  if (fread(header, 1, size, from) < size) setter_lacks_header = 1;
  while ((size = fread(block, 1, sizeof block, from)) > 0) fwrite(block, 1, size, to);
  if (ferror(to) || fclose(to)) _exit(3);
  fclose(from);
  return copy;
}

static void setter_capture(void) {
  if (SETTER_SPEAKS_CMS) setter_redirect(1, setter_path("stdout.txt"), O_WRONLY | O_CREAT | O_TRUNC);
  if (!SETTER_KEEPS_STDERR) setter_redirect(2, setter_path("stderr.txt"), O_WRONLY | O_CREAT | O_TRUNC);
}

static void setter_prepare(int argc, char **argv) {
  static char inherited[32], scratch[4200];
  struct stat third;
  if (argc < (SETTER_INTERACTS ? 3 : 4)) _exit(3);
  setter_as_kattis = argc > 3 && stat(argv[3], &third) == 0 && S_ISDIR(third.st_mode);
  if (setter_as_kattis) snprintf(setter_folder, sizeof setter_folder, "%s/", argv[3]);
  else if (!SETTER_FEEDBACK_HERE) setter_make_folder();
  snprintf(scratch, sizeof scratch, "%s", setter_path("tout"));
  const char *input = argv[1], *output = argv[2], *answer = argc > 3 ? argv[3] : SETTER_NULL;
  if (setter_as_kattis) output = SETTER_INTERACTS ? scratch : "/dev/stdin", answer = argv[2];
  else if (SETTER_CMS && !SETTER_INTERACTS) output = argv[3], answer = argv[2];
  else if (!SETTER_CMS) setter_tout = output;
  setter_out = dup(1), setter_err = dup(2);
#ifdef SIGPIPE
  signal(SIGPIPE, SIG_IGN);
#endif
  if (SETTER_CMS && SETTER_INTERACTS) {
    snprintf(inherited, sizeof inherited, "/proc/self/fd/%d", dup(0));
    input = inherited, output = answer = SETTER_NULL;
    /* In the order in which the solution opens them, or both would wait. */
    setter_redirect(1, argv[2], O_WRONLY);
    setter_redirect(0, argv[1], O_RDONLY);
  }
  static char expected[SETTER_INPUT_HEADER + SETTER_OUTPUT_HEADER + 1], found[SETTER_OUTPUT_HEADER + 1];
  if (SETTER_INPUT_HEADER) input = setter_without_header(input, expected, SETTER_INPUT_HEADER, "input");
  if (SETTER_OUTPUT_HEADER) {
    answer = setter_without_header(answer, expected, SETTER_OUTPUT_HEADER, "answer");
    output = setter_without_header(output, found, SETTER_OUTPUT_HEADER, "output");
    if (memcmp(expected, found, SETTER_OUTPUT_HEADER)) setter_lacks_header = 1;
    if (setter_lacks_header) setter_exit(0);
  }
  if (!SETTER_INTERACTS) setter_redirect(1, SETTER_NULL, O_WRONLY);
  if (!SETTER_INTERACTS && SETTER_SPEAKS_KATTIS && (!setter_as_kattis || SETTER_OUTPUT_HEADER))
    setter_redirect(0, output, O_RDONLY);
  setter_capture();
  setter_arguments[1] = input;
  setter_arguments[2] = SETTER_SPEAKS_KATTIS || SETTER_SPEAKS_CMS ? answer : output;
  setter_arguments[3] = SETTER_SPEAKS_KATTIS ? setter_folder : SETTER_SPEAKS_CMS ? output : answer;
}

typedef int setter_int;
static setter_int setter_start(setter_int argc, char **argv);

int main(int argc, char **argv) {
  int count = sizeof setter_arguments / sizeof *setter_arguments - 1;
  if (SETTER_VALIDATES) {
    char byte;
    for (int left = SETTER_INPUT_HEADER; left > 0 && read(0, &byte, 1) == 1;) left--;
    setter_exit(setter_start(count - 3, (char **)setter_arguments + 3));
  }
  if (SETTER_MANAGES) {
    char **all = (char **)calloc(argc + count, sizeof *all);
    memcpy(all, argv, argc * sizeof *all);
    memcpy(all + argc, setter_arguments + 4, (count - 4) * sizeof *all);
    setter_make_folder();
    setter_out = dup(1), setter_err = dup(2);
    setter_capture();
    setter_exit(setter_start(argc + count - 4, all));
  }
  setter_prepare(argc, argv);
  setter_exit(setter_start(count, (char **)setter_arguments));
}

#ifdef __cplusplus
namespace std {
using ::setter_exit;
}
/* Converts to however the program's main spells the type of its arguments. */
struct setter_any {
  char **argv;
  template <class T> operator T **() const { return (T **)argv; }
};
#define SETTER_ARGV(argv) setter_any{argv}
#else
#define SETTER_ARGV(argv) (void *)argv
#endif
#define exit(...) setter_exit(__VA_ARGS__)
#define _exit(...) setter_exit(__VA_ARGS__)
#define _Exit(...) setter_exit(__VA_ARGS__)
