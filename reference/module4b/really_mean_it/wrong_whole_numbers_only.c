// fails: average
#include <stdio.h>

int main(void) {
    double total = 0;
    int count = 0, number;
    char more = 'y';
    while (more == 'y') {
        printf("Number: ");
        scanf("%d", &number);
        total += number;
        count++;
        printf("Is there another? (y/n) ");
        scanf(" %c", &more);
    }
    printf("Mean: %.2f\n", total / count);
    return 0;
}
