// The mean of the numbers entered.
#include <iomanip>
#include <iostream>
#include <string>

int main() {
    double total = 0;
    int count = 0;
    std::string answer;
    while (std::cout << "Enter a number, or 'done': " && std::cin >> answer && answer != "done") {
        total += std::stod(answer);
        count++;
    }
    std::cout << std::fixed << std::setprecision(2) << "Average = " << total / count << "\n";
}
