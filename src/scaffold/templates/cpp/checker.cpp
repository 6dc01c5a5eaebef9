// Called as `checker INPUT ANSWER FEEDBACK_FOLDER < output`.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

enum Status { JUDGE_ERROR = 1, ACCEPTED = 42, WRONG = 43 };

int verdict(Status status, const char *message) {
    std::cerr << message << '\n';
    return status;
}

int main(int, char **argv) {
    std::ifstream input(argv[1]), answer(argv[2]);
    int n, best, chosen;
    input >> n;
    std::vector<int> values(n + 1);
    for (int i = 1; i <= n; i++) input >> values[i];
    answer >> best;

    std::string rest;
    if (!(std::cin >> chosen) || chosen < 1 || chosen > n) return verdict(WRONG, "not a position");
    if (std::cin >> rest) return verdict(WRONG, "more than one number");
    if (values[chosen] > values[best]) return verdict(JUDGE_ERROR, "better than the jury");
    if (values[chosen] < values[best]) return verdict(WRONG, "there is a larger number");
    return ACCEPTED;
}
