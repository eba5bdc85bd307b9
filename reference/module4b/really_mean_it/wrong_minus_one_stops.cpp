// fails: sentinel
#include <iomanip>
#include <iostream>

int main() {
    double total = 0;
    int count = 0;
    double answer;
    while (std::cout << "Enter a number, or -1 to stop: " && std::cin >> answer && answer != -1) {
        total += answer;
        count++;
    }
    std::cout << std::fixed << std::setprecision(2) << "Average = " << total / count << "\n";
}
