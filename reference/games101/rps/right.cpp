// Rock, paper, scissors against the computer, by initials.
#include <iostream>
#include <random>
#include <string>

int main() {
    const std::string keys = "rps", hands[] = {"rock", "paper", "scissors"};
    std::mt19937 generator(std::random_device{}());
    std::uniform_int_distribution<std::size_t> any_hand(0, 2);
    int wins = 0, losses = 0;
    char key;
    while (std::cout << "(r)ock, (p)aper, (s)cissors or (q)uit? " && std::cin >> key && key != 'q') {
        std::size_t player = keys.find(key), computer = any_hand(generator);
        if (player == std::string::npos) {
            std::cout << "Invalid choice.\n";
            continue;
        }
        std::cout << "I chose " << hands[computer] << ".\n";
        if (player == computer) {
            std::cout << "A tie.\n";
        } else if (player == (computer + 1) % 3) {
            std::cout << "You won.\n";
            wins++;
        } else {
            std::cout << "I won.\n";
            losses++;
        }
        std::cout << "Player: " << wins << "  Computer: " << losses << "\n";
    }
}
