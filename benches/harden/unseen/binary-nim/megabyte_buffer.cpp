// Reads the input into a buffer of one megabyte, which the largest inputs exceed.
#include <cstdio>
#include <string>

char buffer[1 << 20];
int size, cursor;

std::string next_word() {
    while (cursor < size && buffer[cursor] <= ' ') cursor++;
    std::string word;
    while (cursor < size && buffer[cursor] > ' ') word += buffer[cursor++];
    return word;
}

int main() {
    size = std::fread(buffer, 1, sizeof buffer, stdin);
    int games = std::stoi(next_word());
    while (games--) {
        int n = std::stoi(next_word());
        std::string starter = next_word();
        int reserve[2] = {0, 0};
        for (int i = 0; i < n; i++) {
            std::string stack = next_word();
            for (char stone : stack) reserve[stone - '0'] += stone == stack[0];
        }
        int mover = starter[1] == 'u';
        bool wins = reserve[mover] > reserve[1 - mover];
        int winner = wins ? mover : 1 - mover;
        std::puts(winner == 0 ? "Dee" : "Dum");
    }
}
