// The mean of the numbers entered.
#include <stdio.h>

int main(void) {
    double total = 0, number;
    int count = 0;
    char more = 'y';
    while (more == 'y') {
        printf("Number: ");
        scanf("%lf", &number);
        total += number;
        count++;
        printf("Is there another? (y/n) ");
        scanf(" %c", &more);
    }
    printf("Mean: %.2f\n", total / count);
    return 0;
}
