// setter: relay
// The interactor has judged already. If it gave part of the points, it wrote them down.
#include <cstdio>

int main(int argc, char **argv) {
  std::FILE *noted = argc > 2 ? std::fopen(argv[2], "r") : nullptr;
  double percent;
  if (noted && std::fscanf(noted, "setter-points %lf", &percent) == 1) {
    std::fprintf(stderr, "points %.12g as the interactor decided\n", percent);
    return 7;
  }
  std::fputs("ok the interactor accepted\n", stderr);
  return 0;
}
