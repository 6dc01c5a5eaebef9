#include <bitset>
#include <iostream>
#include <string>

int main() {
    std::string step, word;
    if (!(std::cin >> step >> word)) return 0;
    if (step == "encode") std::cout << std::bitset<20>(std::stoi(word)) << std::endl;
    if (step == "decode") std::cout << std::stoi(word, nullptr, 2) << std::endl;
}
