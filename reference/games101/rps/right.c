// Rock, paper, scissors against the computer, by a numbered menu.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    const char *hands[] = {"", "Rock", "Paper", "Scissors"};
    int wins = 0, losses = 0;
    char again = 'y';
    srand(time(NULL));
    while (again == 'y') {
        int player = 0;
        while (player < 1 || player > 3) {
            printf("1. Rock\n2. Paper\n3. Scissors\nYour choice: ");
            scanf("%d", &player);
        }
        int computer = rand() % 3 + 1;
        printf("Computer chose %s\n", hands[computer]);
        if (player == computer) {
            printf("Draw\n");
        } else if (player == computer % 3 + 1) {
            printf("You win\n");
            wins++;
        } else {
            printf("You lose\n");
            losses++;
        }
        printf("You %d, Computer %d\n", wins, losses);
        printf("Play again? (y/n) ");
        scanf(" %c", &again);
    }
    return 0;
}
