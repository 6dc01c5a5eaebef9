/* Starts PROGRAM, a static binary that the judge puts beside this one. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int argc, char **argv) {
  (void)argc;
  chmod(PROGRAM, 0755);
  execv(PROGRAM, argv);
  /* Hydro takes any message here for a wrong answer, and silence for its own failure. */
  return 3;
}
