#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    char line[80];
    srand(time(NULL));
    do {
        int secret = rand() % 100 + 1, guess = 0, attempt_count = 0;
        printf("Guess my number between 1 and 100.\n");
        while (guess != secret) {
            printf("Enter your guess: ");
            if (!fgets(line, sizeof line, stdin)) return 0;
            if (sscanf(line, "%d", &guess) != 1) {
                printf("Please type a number.\n");
                continue;
            }
            attempt_count++;
            if (guess < secret) printf("Higher!\n");
            if (guess > secret) printf("Lower!\n");
        }
        printf("You got it in %d attempts.\n", attempt_count);
        printf("Play again? (y/n): ");
    } while (fgets(line, sizeof line, stdin) && line[0] == 'y');
    return 0;
}
