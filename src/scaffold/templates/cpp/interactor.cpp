// Called as `interactor INPUT ANSWER FEEDBACK_FOLDER`, with the solution on stdin and stdout.
// MAX_GUESSES comes from [constants].
#include <csignal>
#include <fstream>
#include <iostream>

enum Status { ACCEPTED = 42, WRONG = 43 };

int verdict(Status status, const char *message) {
    std::cerr << message << '\n';
    return status;
}

int main(int, char **argv) {
    std::signal(SIGPIPE, SIG_IGN);
    int n, x;
    std::ifstream(argv[1]) >> n >> x;
    std::cout << n << std::endl;
    for (int used = 0, guess; used < MAX_GUESSES; used++) {
        if (!(std::cin >> guess) || guess < 1 || guess > n) return verdict(WRONG, "not a guess");
        std::cout << (x > guess ? "higher" : x < guess ? "lower" : "correct") << std::endl;
        if (guess == x) return ACCEPTED;
    }
    return verdict(WRONG, "too many guesses");
}
